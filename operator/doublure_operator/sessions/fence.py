"""Whether a session's pod still has one way out. Pure."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel, ValidationError

from doublure_operator import names
from doublure_operator.kube.cluster import annotation
from doublure_operator.manifests.network import RULES_DIGEST, rules_digest
from doublure_operator.names import Manifest
from doublure_operator.resources.values import SideRoute
from doublure_operator.resources.verdicts import Verdict, fails, holds
from doublure_operator.sessions.pods import container_status, last_exit

POLICY_UID = f"{names.GROUP}/network-policy-uid"

_AGAIN = "The pod was stopped, and a new one must prove its isolation."
_PROVED = "From inside the pod, the gateway answered and its canary, DNS and the API server did not."
_BOTH_FENCES = "Two fences stand: the NetworkPolicy, and the inner one, which leaves the agent only loopback."
_ONE_FENCE = "One fence stands, the NetworkPolicy. The pod has no inner fence."
_UNPROVED = {
    "NetworkPolicyNotEnforced": "The agent will not start: a connection that the NetworkPolicy forbids went through. "
    "Use a network plugin that enforces NetworkPolicy.",
    "GatewayUnreachable": "The agent will not start until the gateway answers. "
    "Check the Deployment doublure-gateway in Doublure's namespace.",
    "ProbeFailed": "The agent will not start: a probe could not be made. See the log of the container prove.",
}


class _Finding(BaseModel):
    """The termination message of the proof or the guard."""

    reason: str = ""
    inner_fence: bool = False
    routes: tuple[SideRoute, ...] = ()


def open_route(session: str, labels: Mapping[str, str], policies: Iterable[Manifest]) -> Verdict | None:
    """Policies only add, so any other one that selects the pod and allows anything, in or out, is a route."""
    for policy in policies:
        name, rules = policy["metadata"]["name"], policy["spec"]
        allows = any(rules.get(direction.lower()) for direction in rules["policyTypes"])
        if allows and name != names.object_name(session) and _selects(rules.get("podSelector", {}), labels):
            return fails(
                "RouteOpened",
                f"NetworkPolicy {name} gives this session's pod another route, so it cannot run. Delete that policy, "
                f"or add {{key: {names.SESSION_LABEL}, operator: DoesNotExist}} to its podSelector's matchExpressions.",
            )
    return None


def breach(session: str, pod: Manifest, policy: Manifest | None) -> Verdict | None:
    """Why a pod can no longer be trusted to be isolated, given its own NetworkPolicy as it now is."""
    if policy is None or policy["metadata"]["uid"] != annotation(pod, POLICY_UID):
        return fails("NetworkPolicyRemoved", f"The session's NetworkPolicy was deleted. {_AGAIN}")
    if rules_digest(policy["spec"]) != annotation(policy, RULES_DIGEST):
        return fails("NetworkPolicyEdited", f"The session's NetworkPolicy was edited. {_AGAIN}")
    if pod["metadata"].get("labels", {}).get(names.SESSION_LABEL) != session:
        return fails("PodRelabelled", f"The pod lost the label that its NetworkPolicy selects. {_AGAIN}")
    # In a pod from before an upgrade, it is the proxy that keeps watch.
    for found in (_finding(pod, "guard"), _finding(pod, "proxy")):
        if found.reason == "IsolationLost":
            cause = _open(found) if found.routes else "The pod reached an address that the NetworkPolicy forbids."
            return fails("IsolationLost", f"{cause} {_AGAIN}")
    return None


def proof(pod: Manifest) -> Verdict | None:
    """What the pod's proof step found, once it has run."""
    found = _finding(pod, "prove")
    if container_status(pod, "prove").get("state", {}).get("terminated", {}).get("exitCode") == 0:
        return holds("Proved", f"{_PROVED} {_BOTH_FENCES if found.inner_fence else _ONE_FENCE}")
    if found.reason == "SideRouteOpen":
        return fails(
            found.reason,
            f"{_open(found)} The agent will not start. Use a namespace that admits the inner fence, "
            "or have the installer name each in the chart's sessions.acceptedRoutes.",
        )
    return fails(found.reason, _UNPROVED[found.reason]) if found.reason in _UNPROVED else None


def proved_fences(pod: Manifest) -> tuple[str, ...]:
    return ("NetworkPolicy", "Inner") if _finding(pod, "prove").inner_fence else ("NetworkPolicy",)


def _open(found: _Finding) -> str:
    return f"No fence covers these routes of the pod's: {', '.join(found.routes)}."


def _finding(pod: Manifest, container: str) -> _Finding:
    try:
        return _Finding.model_validate_json(last_exit(pod, container).get("message", ""))
    except ValidationError:
        return _Finding()


def _selects(selector: Manifest, labels: Mapping[str, str]) -> bool:
    def meets(term: Manifest) -> bool:
        found = labels.get(term["key"]) in term["values"] if term.get("values") else term["key"] in labels
        return found == (term["operator"] in ("In", "Exists"))

    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        map(meets, selector.get("matchExpressions", []))
    )
