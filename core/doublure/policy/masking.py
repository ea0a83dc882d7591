"""What is masked, and how."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from doublure.policy.base import Section, canonical_network, compile_expression
from doublure.values.classes import Kind

Action = Literal["mask", "open"]
Style = Literal["plausible", "labels"]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*$", max_length=32)]
Text = Annotated[str, Field(min_length=1, max_length=1024)]

_WITH_FLAGS_AFTER = re.compile(r"/.+/(?:i|g[im]{0,2}|ig)")


def _nothing_given_up(keep: dict[str, bool]) -> bool:
    return all(keep.get(name, True) for name in ("environment", "network", "account_type", "boundary"))


class Keep(Section):
    """What a plausible surrogate keeps of its value. The provider learns each of these."""

    environment: bool = True
    """Words such as `prod` and `staging`."""
    network: bool = True
    """Which addresses share a network."""
    account_type: bool = True
    """Whether an account is a person's or a service's: words such as `svc` and `bot`."""
    boundary: bool = True
    """Whether a host or an address is internal or external."""
    offsets: bool = Field(default_factory=_nothing_given_up)
    """An address's place in its network, so that subnets and ranges can be computed. On unless another is given up."""
    role: bool = Field(default_factory=_nothing_given_up)
    """Words for roles, regions and numbers, such as `db`, `replica` and `eu`. On unless another is given up."""


class ClassRule(Section):
    """What happens to the values of one class that no rule or answer names."""

    action: Action = "mask"
    style: Style | None = None
    """Overrides the policy's style for this class."""
    locked: bool = False
    """No answer can open a value of this class; only an edit of the policy can. No secret can be overruled."""


class Rule(Section):
    """Masks or opens a value, a zone, a network or a class."""

    action: Action = "mask"
    kind: Name | None = Field(None, alias="class")
    """Limits the rule to one class. With `value`, says what the value is."""
    value: Text | None = None
    """One value, in any spelling. A masked one is also looked for wherever it stands."""
    zone: Text | None = None
    """A DNS name, with every host and e-mail address at or under it."""
    network: Text | None = None
    """An IPv4 or IPv6 network, with every address in it."""
    label: Name | None = None
    """The fixed label of `value`: `admin` gives `[admin]`."""

    @field_validator("network")
    @classmethod
    def _is_a_network(cls, network: str | None) -> str | None:
        return network and canonical_network(network)

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        named = sum(target is not None for target in (self.value, self.zone, self.network))
        if named > 1 or not (named or self.kind):
            raise ValueError("a rule takes one of value, zone or network, or else a class")
        if self.label and not (self.value and self.action == "mask"):
            raise ValueError("a label goes with a masked value")
        if self.kind == Kind.SECRET and self.action == "open":
            raise ValueError("a secret can never be opened")
        if self.kind == Kind.SECRET and self.value:
            raise ValueError("a policy must not hold a secret; describe its form with `custom` and `secret: true`")
        return self


class CustomClass(Section):
    """A class of the team's own, such as a customer number."""

    name: Name
    pattern: Text | None = None
    """An RE2 expression, whose outer `^` and `$` match at each line. If it has a group, the first is the value."""
    values: tuple[Text, ...] = ()
    secret: bool = False
    """Matches of the pattern are withheld for good, like any other secret."""

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str | None) -> str | None:
        if pattern and compile_expression(pattern).fullmatch(""):
            raise ValueError("must not match the empty text")
        if pattern and _WITH_FLAGS_AFTER.fullmatch(pattern):
            raise ValueError("is written as in JavaScript: leave out the slashes, and put (?i) first to ignore case")
        return pattern

    @model_validator(mode="after")
    def _finds_something(self) -> Self:
        if not (self.pattern or self.values):
            raise ValueError("a class needs a pattern or values")
        if self.secret and self.values:
            raise ValueError("a policy must not hold a secret; give a pattern")
        return self


class FieldRule(Section):
    """Classifies a JSON field by its path, whatever it holds."""

    path: Text
    """Keys joined by dots, matched against the end of the field's path. Lists are skipped; `*` is any one key."""
    kind: Name | None = Field(None, alias="class")
    untrusted: bool = False
    """An outsider typed this value, so it is marked `[untrusted]`."""
