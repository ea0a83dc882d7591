"""What happens to one value, and by which rule. The first of these that applies decides:

1. a secret is withheld;
2. the policy's `rules` in order, then a person's answers, newest first, unless the class is locked;
3. what is known to be public (`127.0.0.1`, `pypi.org`, `root`) stays, unless the workspace shows that it is ours;
4. the policy's `classes`, then `otherClasses`;
5. the value is masked, and a question is queued.

A rule or an answer for a whole class is about the private values of that class, so step 3 comes before it.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Protocol

from doublure.policy.intent import as_meant, in_ascii
from doublure.policy.masking import Action, ClassRule, Rule, Style
from doublure.policy.model import Policy
from doublure.text.compact import compact
from doublure.text.spans import Evidence
from doublure.text.view import View, fold
from doublure.values import gazetteer, public
from doublure.values.classes import CODES, Kind
from doublure.values.networks import Net, NetIndex
from doublure.values.notation import parse

_NO_RULE = ClassRule.default()
# What the name of a package or of its publisher is taken for.
_PUBLISHED = frozenset({Kind.ORGANISATION, Kind.PERSON, Kind.REPOSITORY, Kind.IMAGE, Kind.PROJECT, Kind.RESOURCE})
_WORKLOADS = frozenset({Kind.RESOURCE, Kind.NAMESPACE})


class Decision(NamedTuple):
    action: Action
    rule: str
    style: Style = "plausible"
    label: str | None = None
    asks: bool = False
    """Nothing names the value, so a person is to be asked."""
    by_class: bool = False


class Workspace(Protocol):
    """What `learn` has shown of names."""

    def owns(self, name: str) -> bool: ...

    def shows_as_public(self, name: str) -> bool: ...

    def runs(self, name: str) -> bool: ...


_SAME_FOR_EVERYONE = Decision("open", "it is the same for everyone", by_class=True)
_IN_THE_WORKSPACE = Decision("open", "the workspace shows it to be a public package", by_class=True)
_RUN_BY_THE_WORKSPACE = Decision("open", "it is a public program that the workspace runs", by_class=True)


def canonical(kind: str, value: str) -> str:
    """The same for every spelling of one value."""
    if kind == Kind.IP and (written := parse(value)):
        mapped = written.net.width == 128 and written.net.value >> 32 == 0xFFFF
        return str(Net(32, written.net.value & 0xFFFFFFFF, 32) if mapped else written.net)
    if kind in CODES:
        return compact(fold(value)).lower() or value
    plain = " ".join(unicodedata.normalize("NFKC", value).casefold().split()).removesuffix(".")
    return gazetteer.canonical(kind, value) if kind in (Kind.CITY, Kind.COUNTRY) else plain


class Decider:
    def __init__(
        self, policy: Policy, answers: Sequence[Rule] = (), workspace: Callable[[], Workspace] | None = None
    ) -> None:
        self.policy, self.answers, self._workspace = policy, answers, workspace
        self._rules = [(as_meant(rule), f"rules[{index}] of the policy") for index, rule in enumerate(policy.rules)]
        self._rules += [(as_meant(answer), "an answer") for answer in answers]
        self.rules = [rule for rule, _ in self._rules]
        """The policy's and then the answers, as each is meant."""
        self._patterns = [index for index, (rule, _) in enumerate(self._rules) if not rule.value]
        self._by_value = cache(self._index_values)
        self.decide = lru_cache(maxsize=16384)(self._decide)
        opened = (parse(rule.network or rule.value or "") for rule, _ in self._rules if rule.action == "open")
        networks = {written.net.widened(written.net.length) for written in opened if written}
        self.open_networks: NetIndex[Net] = NetIndex((net, net) for net in networks)
        actions = [policy.other_classes, *(rule.action for rule in policy.classes.values())]
        self.opens_something = "open" in (*actions, *(rule.action for rule, _ in self._rules))
        self.uses_labels = (
            policy.style == "labels"
            or any(rule.style == "labels" for rule in policy.classes.values())
            or any(rule.label for rule in policy.rules)
        )

    def decide_found(self, kind: str, value: str, evidence: Evidence) -> Decision:
        """As `decide`, for what a recogniser has reported, which may well be public."""
        return self.as_public(kind, value, evidence) or self.decide(kind, value)

    def as_public(self, kind: str, value: str, evidence: Evidence) -> Decision | None:
        """Why a finding is nobody's secret, if it is not, and if no rule or answer names it."""
        is_listed = public.is_public(kind, value, evidence)
        could_be_a_package = evidence <= Evidence.POSITION and _could_be_a_package(kind, value)
        could_be_a_program = evidence <= Evidence.FIELD and kind in _WORKLOADS
        if not (is_listed or could_be_a_package or could_be_a_program):
            return None
        # An address is labelled whatever it is, or its label would say that it is private.
        if self._is_named(kind, value) or (kind == Kind.EMAIL and self.decide(kind, value).style == "labels"):
            return None
        workspace, owners = self._workspace() if self._workspace else None, tuple(public.owners(kind, value))
        if workspace and any(map(workspace.owns, owners)):
            return None
        if is_listed:
            return _SAME_FOR_EVERYONE
        if workspace and could_be_a_program and workspace.runs(value):
            return _RUN_BY_THE_WORKSPACE
        is_a_package = workspace and could_be_a_package and any(map(workspace.shows_as_public, (value, *owners)))
        return _IN_THE_WORKSPACE if is_a_package else None

    def overruled(self) -> Iterator[tuple[str, str]]:
        """Each rule that masks a name or an address in vain, with the earlier rule that opens it."""
        for rule, name in self._rules:
            value = rule.value or rule.network or (rule.zone or "").lstrip("*@.")
            kind = rule.kind or (Kind.IP if parse(value) else Kind.EMAIL if "@" in value else Kind.HOST)
            if value and rule.action == "mask" and (decision := self.decide(kind, value)).action == "open":
                yield name, decision.rule

    def _is_named(self, kind: str, value: str) -> bool:
        matching = self._matching(kind, value) if self._rules else ()
        return any(_names_something(self._rules[index][0]) for index in matching)

    def _decide(self, kind: str, value: str) -> Decision:
        if kind == Kind.SECRET:
            return Decision("mask", "a secret is always withheld")
        of_class = self.policy.classes.get(kind, _NO_RULE)
        style = of_class.style or self.policy.style
        if kind == Kind.IP and style == "plausible" and public.is_everyones(value) and not self._is_named(kind, value):
            return _SAME_FOR_EVERYONE
        for index in self._matching(kind, value) if self._rules else ():
            rule, name = self._rules[index]
            if not (of_class.locked and rule.action == "open" and index >= len(self.policy.rules)):
                style = "labels" if rule.label else style
                return Decision(rule.action, name, style, rule.label, by_class=not _names_something(rule))
        if of_class is not _NO_RULE:
            return Decision(of_class.action, f"classes.{kind} of the policy", style, by_class=True)
        if self.policy.other_classes:
            return Decision(self.policy.other_classes, "otherClasses of the policy", style, by_class=True)
        return Decision("mask", "closed by default, so a question is queued", style, asks=True)

    def _matching(self, kind: str, value: str) -> list[int]:
        by_pattern = [index for index in self._patterns if _fits(self._rules[index][0], kind, value)]
        by_value = self._by_value(kind)
        return sorted(
            {*by_pattern, *by_value.get(canonical(kind, value), ()), *by_value.get(_in_any_grouping(value), ())}
        )

    def _index_values(self, kind: str) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for position, (rule, _) in enumerate(self._rules):
            # A value is masked as whatever it is taken for, but opened only as the class that the rule names.
            if rule.value and (rule.action == "mask" or rule.kind in (None, kind)):
                index.setdefault(canonical(kind, View(rule.value).text), []).append(position)
            if rule.value and rule.action == "mask" and kind != Kind.IP:
                index.setdefault(_in_any_grouping(rule.value), []).append(position)
        return index


def _in_any_grouping(value: str) -> str:
    """The same for `Blue Harbor` and `blue_harbor`. No canonical spelling opens with a space."""
    return " " + "".join(filter(str.isalnum, value.casefold()))


def _could_be_a_package(kind: str, value: str) -> bool:
    return kind in _PUBLISHED or (kind == Kind.HOST and "." not in value)


def _names_something(rule: Rule) -> bool:
    return bool(rule.value or rule.zone or rule.network)


def _fits(rule: Rule, kind: str, value: str) -> bool:
    if rule.kind not in (None, kind):
        return False
    if rule.zone:
        name = in_ascii(canonical(Kind.HOST, value.rpartition("@")[2]))
        zone = in_ascii(canonical(Kind.HOST, rule.zone.lstrip("*@.")))
        return kind in (Kind.HOST, Kind.EMAIL) and (name == zone or name.endswith(f".{zone}"))
    if rule.network:
        network, written = Net.parse(rule.network), parse(value) if kind == Kind.IP else None
        if not written or written.net.width != network.width:
            return False
        net = written.net
        is_wider = net.length < network.length and not net.value & net.host_mask
        return not is_wider and net.widened(network.length) == network
    return True
