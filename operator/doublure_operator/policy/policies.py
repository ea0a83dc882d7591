"""Which policy a session's proxy is given: the one that it names if that is good, and else the last good one."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from doublure.base.errors import PolicyError
from doublure.policy import Policy, parse_policy
from doublure.policy.authors import CHANGED_BY, CHOSEN_BY
from doublure.policy.destinations import beyond_limits
from doublure.policy.egress import Egress, Limit
from doublure_operator import names
from doublure_operator.kube.cluster import annotation
from doublure_operator.names import Manifest
from doublure_operator.resources.verdicts import Verdict, fails


class CheckedPolicy(NamedTuple):
    """A policy that is valid and within the installer's limits, as the sidecars read it."""

    text: str
    rules: Policy

    @property
    def digest(self) -> str:
        """What the proxy reports once this file is in force."""
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def name(self) -> str | None:
        name: str | None = json.loads(self.text)["metadata"].get("name")
        return name

    @property
    def secrets(self) -> list[str]:
        credentials = (destination.credential or destination.login for destination in self.rules.egress.destinations)
        return sorted({credential.secret.name for credential in credentials if credential and credential.secret})


def judge(resource: Manifest, limits: Sequence[Limit], chosen_by: str | None = None) -> CheckedPolicy | Verdict:
    """A DoublurePolicy as a file, or why it cannot be used."""
    name = resource["metadata"]["name"]
    try:
        authors = {CHANGED_BY: annotation(resource, names.AUTHOR_ANNOTATION), CHOSEN_BY: chosen_by}
        policy = _file(resource["metadata"] | {"annotations": authors}, resource.get("spec", {}))
    except PolicyError as error:
        causes = "; ".join(line.partition(": ")[2] for line in str(error).splitlines())
        return fails("PolicyInvalid", f"DoublurePolicy {name} is invalid: {causes}.")
    if reasons := beyond_limits(policy.rules.egress, limits):
        advice = "Narrow it, or ask the installer to widen egress.limits."
        return fails("PolicyBeyondLimits", f"DoublurePolicy {name}: {'; '.join(reasons)}. {advice}")
    return policy


def choose(
    name: str | None,
    resource: Manifest | None,
    last_good: str | None,
    limits: Sequence[Limit],
    chosen_by: str | None = None,
) -> tuple[CheckedPolicy | None, Verdict | None]:
    """The policy to run with, if there is one, and what is wrong with that of this name."""
    if name is None:
        return _file({"annotations": {CHOSEN_BY: chosen_by}}, {}), None
    missing = fails("PolicyNotFound", f"There is no DoublurePolicy {name} in this namespace: create it.")
    judged = judge(resource, limits, chosen_by) if resource else missing
    if isinstance(judged, CheckedPolicy):
        return judged, None
    if last_good is None:
        return None, judged
    kept = judged._replace(message=f"{judged.message} The last good policy stays in force.")
    return _within(last_good, limits), kept


def _within(text: str, limits: Sequence[Limit]) -> CheckedPolicy:
    """The last good policy, less any destination that the installer has since ruled out."""
    resource, egress = json.loads(text), parse_policy(text).egress
    if beyond_limits(egress, limits):
        allowed = Egress(
            destinations=tuple(d for d in egress.destinations if not beyond_limits(Egress(destinations=(d,)), limits)),
            presets=tuple(preset for preset in egress.presets if not beyond_limits(Egress(presets=(preset,)), limits)),
        )
        resource["spec"]["egress"] = allowed.model_dump(mode="json", exclude_defaults=True)
        resource["metadata"]["annotations"] = {CHANGED_BY: "the installer's egress.limits", CHOSEN_BY: None}
    return _file(resource["metadata"], resource["spec"])


def _file(metadata: Manifest, spec: Manifest) -> CheckedPolicy:
    identity = {key: metadata[key] for key in ("name", "generation", "annotations") if key in metadata}
    resource = {"apiVersion": names.API_VERSION, "kind": "DoublurePolicy", "metadata": identity, "spec": spec}
    text = json.dumps(resource, sort_keys=True, ensure_ascii=False)
    return CheckedPolicy(text, parse_policy(text))
