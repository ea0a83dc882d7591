"""Folds questions into lines that one answer can settle: a zone, a mail domain, a network, or a single value."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from doublure.policy.decisions import canonical
from doublure.project.review.questions import Question
from doublure.values.classes import Kind
from doublure.values.domains import anatomy
from doublure.values.notation import parse

Target = Literal["value", "zone", "domain", "network"]

# A pattern stands in for the narrower ones under it once there are more of them than this.
_MOST_NARROWER = 4
_PREFIX_LENGTHS = {32: (16, 24), 128: (48, 64)}


class Group(NamedTuple):
    kind: str
    target: Target
    name: str
    questions: Sequence[Question]

    @property
    def values(self) -> int:
        return len({canonical(self.kind, question.value) for question in self.questions})

    @property
    def times(self) -> int:
        return sum(question.times for question in self.questions)

    @property
    def first(self) -> Question:
        return min(self.questions, key=lambda question: question.first_seen)


def grouped(questions: Iterable[Question]) -> list[Group]:
    """Groups, the most often seen first."""
    by_class: defaultdict[str, list[Question]] = defaultdict(list)
    for question in questions:
        by_class[question.kind].append(question)
    groups = (group for kind, members in by_class.items() for group in _of_class(kind, members))
    return sorted(groups, key=lambda group: -group.times)


def one_by_one(questions: Iterable[Question]) -> list[Group]:
    """A group for each value, with all its spellings."""
    spellings: defaultdict[tuple[str, str], list[Question]] = defaultdict(list)
    for question in questions:
        spellings[question.kind, canonical(question.kind, question.value)].append(question)
    groups = (Group(kind, "value", members[0].value, members) for (kind, _), members in spellings.items())
    return sorted(groups, key=lambda group: -group.times)


def _of_class(kind: str, questions: list[Question]) -> Iterator[Group]:
    values = one_by_one(questions)
    if kind not in _PATTERNS:
        return iter(values)
    target, patterns = _PATTERNS[kind]
    return _fold(kind, target, [(patterns(value.name), value) for value in values], 0)


def _fold(kind: str, target: Target, values: list[tuple[list[str], Group]], depth: int) -> Iterator[Group]:
    """Each value comes with the patterns that hold it, widest first. They all share the first `depth`."""
    under: defaultdict[str, list[tuple[list[str], Group]]] = defaultdict(list)
    here = [value for patterns, value in values if len(patterns) <= depth]
    for patterns, value in values:
        if len(patterns) > depth:
            under[patterns[depth]].append((patterns, value))
    if depth and (len(here) > 1 or len(under) > _MOST_NARROWER):
        members = [question for _, value in values for question in value.questions]
        yield Group(kind, target, values[0][0][depth - 1], members)
        return
    yield from here
    for narrower in under.values():
        yield from _fold(kind, target, narrower, depth + 1)


def _zones(host: str) -> list[str]:
    """From the organisation's own domain down to the host's parent. A shared suffix is never offered."""
    name = canonical(Kind.HOST, host)
    labels = name.split(".")
    return [".".join(labels[start:]) for start in range(min(anatomy(name).private, len(labels)) - 1, 0, -1)]


def _domains(address: str) -> list[str]:
    _, at, domain = canonical(Kind.EMAIL, address).rpartition("@")
    return [domain] if at else []


def _networks(address: str) -> list[str]:
    written = parse(address)
    if not written:
        return []
    net = written.net
    widest = net.width if net.value & net.host_mask else net.length
    return [str(net.widened(length)) for length in _PREFIX_LENGTHS[net.width] if length <= widest]


_PATTERNS: dict[str, tuple[Target, Callable[[str], list[str]]]] = {
    Kind.HOST: ("zone", _zones),
    Kind.EMAIL: ("domain", _domains),
    Kind.IP: ("network", _networks),
}
