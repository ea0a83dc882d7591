"""What happens to one value, and by which rule. The first of these that applies decides:

1. a secret is withheld;
2. an address that is the same for everyone (`127.0.0.1`, `user@example.com`) stays, unless the style is `labels`;
3. the policy's `rules`, in order;
4. a person's answers, newest first, unless the class is locked;
5. the policy's `classes`, then `otherClasses`;
6. the value is masked, and a question is queued.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from doublure.policy.masking import Action, ClassRule, Rule, Style
from doublure.policy.model import Policy
from doublure.recognisers import places
from doublure.recognisers.addresses import is_everyones
from doublure.recognisers.names.dotted import is_nobodys
from doublure.text.compact import compact
from doublure.text.view import View, fold
from doublure.values.classes import CODES, Kind
from doublure.values.networks import Net, NetIndex
from doublure.values.notation import parse

_NAMES_NOTHING: dict[str, Callable[[str], bool]] = {Kind.IP: is_everyones, Kind.EMAIL: is_nobodys}
_NO_RULE = ClassRule()


class Decision(NamedTuple):
    action: Action
    rule: str
    style: Style = "plausible"
    label: str | None = None
    asks: bool = False
    """Nothing names the value, so a person is to be asked."""
    by_class: bool = False


def canonical(kind: str, value: str) -> str:
    """The same for every spelling of one value."""
    if kind == Kind.IP and (written := parse(value)):
        mapped = written.net.width == 128 and written.net.value >> 32 == 0xFFFF
        return str(Net(32, written.net.value & 0xFFFFFFFF, 32) if mapped else written.net)
    if kind in CODES:
        return compact(fold(value)).lower() or value
    plain = " ".join(unicodedata.normalize("NFKC", value).casefold().split()).removesuffix(".")
    return places.canonical(kind, value) if kind in (Kind.CITY, Kind.COUNTRY) else plain


class Decider:
    def __init__(self, policy: Policy, answers: Sequence[Rule] = ()) -> None:
        self.policy, self.answers = policy, answers
        self._rules = [(rule, f"rules[{index}] of the policy") for index, rule in enumerate(policy.rules)]
        self._rules += [(answer, "an answer") for answer in answers]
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

    def _decide(self, kind: str, value: str) -> Decision:
        if kind == Kind.SECRET:
            return Decision("mask", "a secret is always withheld")
        of_class = self.policy.classes.get(kind, _NO_RULE)
        style = of_class.style or self.policy.style
        if style == "plausible" and kind in _NAMES_NOTHING and _NAMES_NOTHING[kind](value):
            return Decision("open", "it is the same for everyone")
        for index in self._matching(kind, value) if self._rules else ():
            rule, name = self._rules[index]
            whole_class = not (rule.value or rule.zone or rule.network)
            if not (of_class.locked and rule.action == "open" and index >= len(self.policy.rules)):
                return Decision(rule.action, name, "labels" if rule.label else style, rule.label, by_class=whole_class)
        if of_class is not _NO_RULE:
            return Decision(of_class.action, f"classes.{kind} of the policy", style, by_class=True)
        if self.policy.other_classes:
            return Decision(self.policy.other_classes, "otherClasses of the policy", style, by_class=True)
        return Decision("mask", "closed by default, so a question is queued", style, asks=True)

    def _matching(self, kind: str, value: str) -> list[int]:
        by_pattern = [index for index in self._patterns if _fits(self._rules[index][0], kind, value)]
        return sorted([*by_pattern, *self._by_value(kind).get(canonical(kind, value), ())])

    def _index_values(self, kind: str) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for position, (rule, _) in enumerate(self._rules):
            # A value is masked as whatever it is taken for, but opened only as the class that the rule names.
            if rule.value and (rule.action == "mask" or rule.kind in (None, kind)):
                index.setdefault(canonical(kind, View(rule.value).text), []).append(position)
        return index


def _fits(rule: Rule, kind: str, value: str) -> bool:
    if rule.kind not in (None, kind):
        return False
    if rule.zone:
        name = canonical(Kind.HOST, value.rpartition("@")[2])
        zone = canonical(Kind.HOST, rule.zone.lstrip("*@."))
        return kind in (Kind.HOST, Kind.EMAIL) and (name == zone or name.endswith(f".{zone}"))
    if rule.network:
        network, written = Net.parse(rule.network), parse(value) if kind == Kind.IP else None
        if not written or written.net.width != network.width:
            return False
        net = written.net
        is_wider = net.length < network.length and not net.value & net.host_mask
        return not is_wider and net.widened(network.length) == network
    return True
