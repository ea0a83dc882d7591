"""Reading a live pod: whether it has to be replaced, and why it is not ready. Pure."""

from collections.abc import Iterable, Mapping

from doublure.base.errors import UnavailableError
from doublure_operator import names
from doublure_operator.kube.cluster import annotation
from doublure_operator.manifests.pod import PROVIDER, SPEC_DIGEST, TEMPLATE_DIGEST
from doublure_operator.names import Manifest
from doublure_operator.resources.verdicts import Verdict, fails, holds, kubectl_advice

IMAGES_DIGEST = f"{names.GROUP}/images-digest"
CURRENT = holds("Current", "No change waits for a restart.")

# The kubelet's next pause would be 40 s or more, and a new pod starts afresh.
_RESTARTS_BEFORE_REPLACING = 3
_IMAGE_FAULTS = ("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName")
# The exit codes of prepare.sh.
_CLONE_FAULTS = {
    10: "the proxy refused it. Declare its host under egress.destinations in the policy, with class internal.",
    11: "its server wants a credential. Give its destination in the policy one that works.",
    12: "its server has no such repository or branch. Check spec.repository.",
    13: "git failed. Check spec.repository, and that its server works.",
    14: "the proxy could not send the request. Check the Secret or the Vault path that its credential comes from.",
    15: "its server cannot be reached or is not trusted. Check spec.repository, and the `ca` of its destination.",
    16: "ssh cannot reach it. Declare its host and port under egress.destinations in the policy, with class ssh.",
    17: "its server's key is not among the hostKeys of its destination in the policy.",
}


def container_status(pod: Manifest, name: str) -> Manifest:
    return next((status for status in _statuses(pod) if status["name"] == name), {})


def last_exit(pod: Manifest, name: str) -> Manifest:
    status = container_status(pod, name)
    return dict(status.get("state", {}).get("terminated") or status.get("lastState", {}).get("terminated", {}))


def condition(pod: Manifest, kind: str) -> Manifest:
    return next((found for found in pod["status"].get("conditions", []) if found["type"] == kind), {})


def is_ready(pod: Manifest) -> bool:
    return condition(pod, "Ready").get("status") == "True"


def has_run_agent(pod: Manifest) -> bool:
    return "containerID" in container_status(pod, "agent")


def images_digest(pod: Manifest) -> str:
    """Taken from the pod as it was admitted, since a webhook may have pointed its images at a mirror."""
    return names.digest([container["image"] for container in pod["spec"]["initContainers"] + pod["spec"]["containers"]])


def why_replace(live: Manifest, wanted: Manifest) -> Verdict | None:
    """A change that only the installer made is no reason, once the agent may be at work: see `freshness`."""
    metadata, started = live["metadata"], has_run_agent(live)
    relabelled = not wanted["metadata"]["labels"].items() <= metadata.get("labels", {}).items()
    reimaged = annotation(live, IMAGES_DIGEST) not in (None, images_digest(live))
    disowned = metadata.get("ownerReferences") != wanted["metadata"]["ownerReferences"]
    restarts = max((status["restartCount"] for status in _statuses(live)), default=0)
    reasons = {
        ("SpecChanged", "the session's spec changed"): _differs(live, wanted, SPEC_DIGEST),
        ("PodEdited", "it was edited"): relabelled or reimaged or disowned,
        ("PodEnded", "it ended or was evicted"): live["status"].get("phase") in ("Failed", "Succeeded"),
        ("ServiceMoved", "the gateway or the detector has a new address"): (
            live["spec"].get("hostAliases", [])[:2] != wanted["spec"]["hostAliases"]
        ),
        ("PodOutdated", "a newer one is wanted"): not started and _differs(live, wanted, TEMPLATE_DIGEST),
        ("Retrying", "it failed to start"): not started and restarts >= _RESTARTS_BEFORE_REPLACING,
    }
    found = (fails(reason, f"The pod is being replaced: {why}.") for (reason, why), met in reasons.items() if met)
    return next(found, None)


def freshness(live: Manifest, wanted: Manifest) -> Verdict:
    restart = _kubectl(live, f"delete pod {live['metadata']['name']}")
    repository, at_start = (_variables(pod, "prepare").get("REPOSITORY") for pod in (wanted, live))
    if repository and (repository != at_start or last_exit(live, "prepare").get("message") == "OtherRepository"):
        return fails(
            "RepositoryDiffers",
            "The workspace is not a clone of spec.repository.url, and its files are never replaced. If the repository "
            f"has only moved, use `git remote set-url origin` there, and else empty the workspace. Then run {restart}.",
        )
    if _differs(live, wanted, TEMPLATE_DIGEST):
        advice = f"The agent is not restarted unasked: when it suits, run {restart}."
        return fails("RestartNeeded", f"A new pod would differ from this one. {advice}")
    return CURRENT


def lacking_secrets(pod: Manifest, secrets: Iterable[str]) -> list[str]:
    """Those of a policy's Secrets that only a new pod can mount."""
    volumes = (volume for volume in pod["spec"]["volumes"] if volume["name"].startswith("credential-"))
    return sorted(set(secrets) - {volume["secret"]["secretName"] for volume in volumes})


def is_cut_off(live: Manifest, wanted: Manifest, settings: Mapping[str, str]) -> bool:
    """Whether the installer has changed a way to the provider or Vault that the pod's own spec fixes."""
    fixed = _variables(live, "proxy")
    is_for_another = annotation(live, PROVIDER) not in (None, annotation(wanted, PROVIDER))
    return is_for_another or any(fixed.get(name, value) != value for name, value in settings.items())


def why_not_ready(pod: Manifest, events: Iterable[Manifest]) -> Verdict:
    """The kubelet's own words on an image or a command can name a private host, so they are not repeated."""
    name = pod["metadata"]["name"]
    scheduled = condition(pod, "PodScheduled")
    if scheduled.get("status") == "False":
        return _unschedulable(pod, scheduled.get("message", ""))
    for status in _statuses(pod):
        if fault := _container_fault(pod, status):
            return fault
    if not any("containerID" in status for status in _statuses(pod)):
        for event in events:
            if event.get("reason") == "FailedMount" and '"provider"' in event.get("message", ""):
                return _missing_credential(pod)
    return fails("Starting", f"The pod is starting. If this lasts, see {_kubectl(pod, f'describe pod {name}')}.")


def _unschedulable(pod: Manifest, cause: str) -> Verdict:
    if "persistentvolumeclaim" not in cause.lower():
        return fails("Unschedulable", f"No node takes the pod: {cause}")
    claims = _kubectl(pod, f"describe pvc -l {names.SESSION_LABEL}={pod['metadata']['labels'][names.SESSION_LABEL]}")
    return fails(
        "Unschedulable",
        f"The pod waits for its volumes. If this lasts, see {claims}. "
        "To use another spec.storage.className, delete the claims that are Pending, and then the pod.",
    )


def _container_fault(pod: Manifest, status: Manifest) -> Verdict | None:
    name, container = pod["metadata"]["name"], status["name"]
    if status.get("state", {}).get("waiting", {}).get("reason") in _IMAGE_FAULTS:
        advice = "Check its name and spec.imagePullSecrets"
        return fails("ImageUnavailable", f"The image of the container {container} cannot be pulled. {advice}.")
    ended = last_exit(pod, container)
    if status.get("ready") or not ended.get("exitCode"):
        return None
    if container == "prepare" and ended["exitCode"] in _CLONE_FAULTS:
        return fails("CloneFailed", f"The repository could not be cloned: {_CLONE_FAULTS[ended['exitCode']]}")
    if ended.get("reason") == "OOMKilled":
        return fails("OutOfMemory", f"The container {container} ran out of memory. Raise its limit.")
    advice = f"See {_kubectl(pod, f'logs {name} -c {container} --previous')}"
    if container == "proxy" and ended["exitCode"] == UnavailableError.exit_code:
        # It waits for Vault, the store and the detector, so the likely cause is an unset variable in `create secret`.
        secret, key = _credential(pod)
        advice = f"Check that {key} in the Secret {secret} is not empty, and is one line. {advice}"
    return fails("ContainerFailed", f"The container {container} exited with {ended['exitCode']}. {advice}.")


def _missing_credential(pod: Manifest) -> Verdict:
    secret, key = _credential(pod)
    create = _kubectl(pod, f"create secret generic {secret} --from-literal={key}=...")
    return fails("CredentialMissing", f"The Secret {secret} is missing, or has no key {key}. Make it with {create}.")


def _credential(pod: Manifest) -> tuple[str, str]:
    """The Secret and the key that hold the provider's credential."""
    secret = next(volume["secret"] for volume in pod["spec"]["volumes"] if volume["name"] == "provider")
    return secret["secretName"], secret["items"][0]["key"]


def _variables(pod: Manifest, container: str) -> dict[str, str]:
    steps = (step for step in pod["spec"]["initContainers"] if step["name"] == container)
    return {variable["name"]: variable.get("value", "") for step in steps for variable in step["env"]}


def _kubectl(pod: Manifest, arguments: str) -> str:
    return kubectl_advice(arguments, pod["metadata"]["namespace"])


def _differs(live: Manifest, wanted: Manifest, key: str) -> bool:
    return annotation(live, key) != annotation(wanted, key)


def _statuses(pod: Manifest) -> list[Manifest]:
    return [*pod["status"].get("initContainerStatuses", []), *pod["status"].get("containerStatuses", [])]
