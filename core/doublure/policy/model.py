"""The policy: one schema for the `--policy` file and for the spec of a DoublurePolicy."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from doublure.policy.base import Section
from doublure.policy.egress import Egress
from doublure.policy.hook import Hook
from doublure.policy.masking import Action, ClassRule, CustomClass, FieldRule, Keep, Name, Rule, Style
from doublure.policy.model_api import ModelApi
from doublure.values.classes import Kind

Share = Annotated[float, Field(ge=0, le=1)]


class Thresholds(Section):
    """Below these, `doublure eval` fails. Each class named here overrides the built-in figure."""

    recall: dict[Name, Share] = Field(default_factory=dict)
    precision: dict[Name, Share] = Field(default_factory=dict)


class Retention(Section):
    """How long a project keeps what is not a mapping."""

    history_days: int = Field(30, ge=1)
    """Days after its last request that a conversation can still be replayed."""
    access_log_days: int = Field(365, ge=1)


class Policy(Section):
    """Masking, egress and hook rules."""

    style: Style = "plausible"
    """`plausible` gives believable surrogates; `labels` gives `[ip-1]`, which keeps nothing but the class."""
    scope: Literal["project", "conversation"] = "project"
    """With `conversation`, each has surrogates of its own, so they do not link one to another."""
    keep: Keep = Keep.default()
    classes: dict[Name, ClassRule] = Field(default_factory=dict)
    other_classes: Action | None = None
    """What happens to a class that `classes` leaves out. Unset, it is masked and a question is queued."""
    rules: tuple[Rule, ...] = ()
    """The first rule that matches a value decides."""
    custom: tuple[CustomClass, ...] = ()
    fields: tuple[FieldRule, ...] = ()
    field_presets: tuple[Literal["okta", "ecs", "entra", "google-workspace", "cloudtrail", "ocsf", "cef"], ...] = ()
    """Shipped `fields`, for the logs of each of these products and formats."""
    thresholds: Thresholds = Thresholds.default()
    retention: Retention = Retention.default()
    model_api: ModelApi = ModelApi.default()
    egress: Egress = Egress.default()
    hook: Hook = Hook.default()

    @model_validator(mode="after")
    def _names_real_classes(self) -> Self:
        known = {*Kind, *(custom.name for custom in self.custom)}
        named = {*self.classes, *self.thresholds.recall, *self.thresholds.precision}
        named |= {rule.kind for rule in self.rules if rule.kind} | {field.kind for field in self.fields if field.kind}
        named |= {kind for destination in self.egress.destinations for kind in destination.forbid}
        if unknown := sorted(named - known):
            raise ValueError(f"unknown class {unknown[0]!r}; the classes are {', '.join(sorted(known))}")
        if self.classes.get(Kind.SECRET, ClassRule()).action == "open":
            raise ValueError("a secret can never be opened")
        return self
