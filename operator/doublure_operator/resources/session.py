"""The DoublureSession resource. Its CRD is generated from these models."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError

from doublure.policy.base import Section
from doublure_operator import names
from doublure_operator.names import Manifest
from doublure_operator.resources.workload import ObjectName, Quantity, Reference, Resources, Scheduling

Duration = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,5}[smhd]$")]
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds(duration: str) -> int:
    return int(duration[:-1]) * _SECONDS[duration[-1]]


class Repository(Section):
    """A git repository, cloned through the proxy into a new workspace."""

    url: str = Field(max_length=1024)
    """An `https://`, `http://` or `ssh://` URL, or `git@HOST:PATH`, with no credential in it.
    The policy must declare its host."""
    branch: str | None = Field(None, pattern=r"^[^-\s][^\s]*$", max_length=255)
    """A branch or a tag. Unset, the repository's default."""


class Provider(Section):
    """The model provider's credential. Only the proxy's container mounts it."""

    secret_name: ObjectName = "doublure-provider"
    """A Secret in the session's namespace."""
    key: str = Field("api-key", pattern=r"^[A-Za-z0-9_][A-Za-z0-9._-]*$", max_length=253)
    """The key of that Secret."""


class Variable(Section):
    """A literal variable. None comes from a Secret: the agent holds nothing to steal."""

    name: str = Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", max_length=128)
    value: str = Field("", max_length=4096)


class Agent(Section):
    """The agent's container."""

    kind: Literal["claude", "codex", "opencode", "gemini"] = "claude"
    """The agent's program. The chart's image has only `claude`, and the installer's provider must suit it."""
    image: str | None = Field(None, pattern=r"^\S+$", max_length=512)
    """An image with that program, `sh`, `git`, `tmux` and `tar`, for the agent's UID. Unset, the chart's."""
    env: tuple[Variable, ...] = Field((), max_length=64)
    """More variables. Those that route the agent's traffic or hold a credential are refused."""
    setup: str | None = Field(None, pattern=r"^[^\x00]*$", max_length=16384)
    """A script that runs in the workspace, through the proxy, when it is new or changed. With no `#!`, in `bash -e`."""
    resources: Resources | None = None
    """Only `cpu`, `memory`, `ephemeral-storage` and `nvidia.com/gpu`. The chart sets those left out."""


class Storage(Section):
    """The two volumes. These fields apply when a volume is first made."""

    class_name: ObjectName | None = None
    """Unset, the cluster's default StorageClass."""
    workspace_size: Quantity = "10Gi"
    """For the workspace and the agent's home."""
    store_size: Quantity = "1Gi"
    """For the mapping store."""


class SessionSpec(Scheduling):
    """One project's pod, workspace and store."""

    repository: Repository | None = None
    policy: ObjectName | None = None
    """A DoublurePolicy that the officer lets this session have. Unset, the one that names the session or, in a
    namespace with none, the default: everything is masked and only the provider can be reached."""
    provider: Provider = Provider()
    agent: Agent = Agent()
    storage: Storage = Storage()
    image_pull_secrets: tuple[Reference, ...] = Field((), max_length=16)
    """As in a pod."""
    runtime_class_name: ObjectName | None = None
    """As in a pod. The isolation proof runs under it too."""
    suspend: bool = False
    """Frees the pod and keeps the data."""
    idle_timeout: Duration | None = None
    """Frees the pod after this long with no request or running work, such as `8h`. Use wakes it. Unset, never."""
    max_tasks: int = Field(2, ge=1, le=16)
    """How many DoublureTasks run at once. They share the agent's container, and so its memory."""
    key_rotation: Duration | None = None
    """Rotates the transit key this often, such as `30d`. Unset, never."""
    deletion_policy: Literal["Retain", "Delete"] = "Retain"
    """Whether the volumes and the key outlive this resource. `Delete` takes the right to `destroy`."""


class Condition(Section):
    type: str
    status: Literal["True", "False", "Unknown"]
    reason: str
    message: str
    observed_generation: int | None = None
    last_transition_time: str


class Wake(Section):
    """The last change of the spec or of the `doublure.dev/wake` annotation. Idle time counts from it."""

    digest: str
    time: str


class Tokens(Section):
    """What the provider has reported for the project."""

    input: int = 0
    """All that were not read from its cache."""
    output: int = 0
    """Reasoning included."""
    cached: int = 0
    """Those that were read from its cache."""


Phase = Literal["Pending", "Starting", "Ready", "Stopped", "Suspended", "Idle"]


class SessionStatus(Section):
    """What the operator last saw. It holds no masked value."""

    phase: Phase | None = None
    """`Pending` has no pod yet. `Stopped` means that the agent is kept from running because isolation failed."""
    conditions: tuple[Condition, ...] = ()
    """`Ready`, `Isolated`, `KeyReady`, `PolicyApplied`, `UpToDate` and, with a setup script, `SetUp`."""
    observed_generation: int | None = None
    """The generation of the spec that this status describes."""
    pod_name: str | None = None
    """The session's pod, while it has one."""
    fences: tuple[Literal["NetworkPolicy", "Inner"], ...] | None = None
    """Those that the running pod has proved."""
    operator_namespace: str | None = None
    """Where to see whether the operator runs. While it does not, this status is only its last word."""
    policy: str | None = None
    """The DoublurePolicy that the session has been given."""
    policy_generation: int | None = None
    """The generation of the DoublurePolicy that is in force in the proxy."""
    questions: int | None = None
    """How many questions wait for an answer."""
    tokens: Tokens | None = None
    last_wake: Wake | None = None


@dataclass(frozen=True)
class Session:
    """A DoublureSession as it was read from the cluster."""

    namespace: str
    name: str
    uid: str
    generation: int
    spec: SessionSpec
    status: SessionStatus
    wake: str = ""
    policy_chosen_by: str | None = None
    unreadable: str = ""
    """The field of a spec that the API server took and we cannot read. Such a session is held suspended."""
    has_tasks: bool = False
    """Whether a DoublureTask runs in it, or waits for it."""

    @classmethod
    def of(cls, body: Manifest) -> Self:
        metadata = body["metadata"]
        try:
            spec, unreadable = SessionSpec.model_validate(body.get("spec", {})), ""
        except ValidationError as error:
            spec, unreadable = SessionSpec(suspend=True), ".".join(map(str, ("spec", *error.errors()[0]["loc"])))
        return cls(
            metadata["namespace"],
            metadata["name"],
            metadata["uid"],
            metadata["generation"],
            spec,
            SessionStatus.model_validate(body.get("status", {})),
            metadata.get("annotations", {}).get(names.WAKE_ANNOTATION, ""),
            metadata.get("annotations", {}).get(names.AUTHOR_ANNOTATION),
            unreadable,
        )

    @property
    def object_name(self) -> str:
        return names.object_name(self.name)

    @property
    def labels(self) -> dict[str, str]:
        return {**names.component("session"), names.SESSION_LABEL: self.name}

    @property
    def reference(self) -> Manifest:
        return {"apiVersion": names.API_VERSION, "kind": "DoublureSession", "name": self.name, "uid": self.uid}

    def metadata(self, name: str | None = None, owned: bool = True) -> Manifest:
        """The metadata of one of the session's objects. An owned one is deleted with the session."""
        owners = {"ownerReferences": [{**self.reference, "controller": True}]} if owned else {}
        return {"name": name or self.object_name, "namespace": self.namespace, "labels": self.labels, **owners}
