"""The parts of a Kubernetes pod that a session or the installer may set. What is left out cannot be asked for."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema

from doublure.policy.base import Section

ObjectName = Annotated[str, Field(pattern=r"^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$", max_length=253)]
Quantity = Annotated[
    int | str,
    WithJsonSchema({"type": ["integer", "string"], "pattern": r"^[0-9]+(\.[0-9]+)?(m|[kMGTP]|[KMGTP]i)?$"}),
]


class Resources(Section):
    """A container's requests and limits."""

    requests: dict[str, Quantity] = Field(default_factory=dict, max_length=8)
    """What the scheduler sets aside."""
    limits: dict[str, Quantity] = Field(default_factory=dict, max_length=8)
    """The most that the container may use."""

    @classmethod
    def of(cls, cpu: str, memory: str, memory_limit: str) -> "Resources":
        return cls(requests={"cpu": cpu, "memory": memory}, limits={"memory": memory_limit})

    def over(self, defaults: "Resources") -> "Resources":
        """With `defaults` for each resource that this one does not mention."""
        mentioned = {*self.requests, *self.limits}
        requests, limits = (
            {name: amount for name, amount in amounts.items() if name not in mentioned}
            for amounts in (defaults.requests, defaults.limits)
        )
        return Resources(requests=requests | self.requests, limits=limits | self.limits)


class Reference(Section):
    """An object in the same namespace."""

    name: ObjectName


class Toleration(Section):
    """As in a pod."""

    key: str | None = None
    operator: Literal["Exists", "Equal"] | None = None
    value: str | None = None
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"] | None = None
    toleration_seconds: int | None = None


class Scheduling(Section):
    """Where a pod runs."""

    node_selector: dict[str, str] = Field(default_factory=dict)
    """As in a pod."""
    tolerations: tuple[Toleration, ...] = ()
    """As in a pod."""
    affinity: dict[str, Any] = Field(default_factory=dict)
    """As in a pod."""
    priority_class_name: ObjectName | None = None
    """As in a pod."""

    def placement(self) -> dict[str, Any]:
        """These fields, as they stand in a pod's spec."""
        return self.model_dump(mode="json", include=set(Scheduling.model_fields), exclude_defaults=True)
