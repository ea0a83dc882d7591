"""Gathers a project's figures. `Facts` is also the JSON form of the report."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from doublure.base.errors import KeyAccessError
from doublure.policy import Policy
from doublure.policy.decisions import canonical
from doublure.policy.openings import OTHER_CLASSES, class_of, openings, target_of
from doublure.project.accesslog import Entry
from doublure.project.accesslog.policies import ever_opened
from doublure.project.accesslog.verification import Verification
from doublure.project.counters import Counters
from doublure.project.project import Project
from doublure.store.format import DamagedError
from doublure.store.rekey import KeyStatus, key_status
from doublure.text.spans import Candidate
from doublure.values.classes import Kind
from doublure_audit.report.checks import found_in
from doublure_audit.report.deductions import Deductions, deduce

PROVIDER = "the model provider"


class Masked(msgspec.Struct):
    kind: str = msgspec.field(name="class")
    values: int | None
    """`None` for secrets, which are not kept."""
    times: int


class Opened(msgspec.Struct, rename="camel"):
    source: str
    target: str
    kind: str = msgspec.field(name="class")
    reach: str = "the project"
    by: str = "the policy's author"
    at: datetime | None = None
    taken_back_by: str | None = None


class Destination(msgspec.Struct, rename="camel"):
    destination: str
    kind: str = msgspec.field(name="class")
    decision: str
    requests: int = 0
    bytes_sent: int = 0


class Activity(msgspec.Struct):
    event: str
    actor: str
    entries: int


class Check(msgspec.Struct):
    """The latest `doublure eval` or `doublure audit --sent` of this project."""

    at: str
    results: dict[str, str | int]


class Facts(msgspec.Struct, rename="camel"):
    project: str
    providers: list[str]
    made: datetime
    since: datetime
    style: str
    scope: str
    masked: list[Masked]
    open_questions: int
    opened: list[Opened]
    unread: dict[str, int]
    withheld: dict[str, int]
    unrestored: int
    exposed: int
    leaks: dict[str, int]
    """The most of each type that any audit has found in what was sent. A later pass takes nothing back."""
    opened_classes: list[str]
    overruled: int
    """How many withheld values a person has ever let pass as no secret."""
    destinations: list[Destination]
    declared_destinations: dict[str, int]
    isolated: bool | None
    """`None` where isolation was not proved, as off a cluster."""
    keys: KeyStatus
    log: Verification
    activity: list[Activity]
    recall: Check | None
    audit: Check | None
    requests: int
    bytes_sent: int
    requests_by_hour: list[int]
    deductions: Deductions

    @property
    def times_reanchored(self) -> int:
        return sum(one.entries for one in self.activity if one.event == "log-reanchored")


def gather(project: Project, isolated: bool | None, name: str = "unnamed") -> Facts:
    policy, counters = project.engine.policy, Counters(project.store)
    totals, history = counters.totals(), _History(project)
    distinct = list({(one.kind, canonical(*one)): one for one in project.engine.inventory()}.values())
    requests, bytes_sent = totals.get("requests", 0), totals.get("bytes-sent", 0)
    opened = [*_opened_by_policies(project), *_opened_by_answers(project)]
    opened_classes = sorted({one.kind for one in opened if one.target == "class"})
    return Facts(
        project=name,
        providers=list(_named(totals, "provider:")),
        made=datetime.now(UTC).replace(microsecond=0),
        since=datetime.fromtimestamp(int(project.store.created), UTC),
        style=policy.style,
        scope=policy.scope,
        masked=_masked(distinct, _named(totals, "masked:")),
        open_questions=project.review.count_pending(policy),
        opened=opened,
        unread=_named(totals, "unread:"),
        withheld=_named(totals, "withheld:"),
        unrestored=totals.get("unrestored", 0),
        exposed=totals.get("exposed", 0),
        leaks=dict(history.leaks.most_common()),
        opened_classes=opened_classes,
        overruled=len(history.overruled),
        destinations=[Destination(PROVIDER, "provider", "allowed", requests, bytes_sent), *history.destinations()],
        declared_destinations=_declared(policy),
        isolated=isolated,
        keys=key_status(project.store),
        log=_verified(project),
        activity=[Activity(*who, entries) for who, entries in sorted(history.activity.items())],
        recall=history.checks.get("eval"),
        audit=history.checks.get("audit"),
        requests=requests,
        bytes_sent=bytes_sent,
        requests_by_hour=counters.requests_by_hour(),
        deductions=deduce(project, distinct, {kind for one in opened for kind in _kinds(one, policy)}),
    )


class _History:
    """One pass over the access log, up to any damage. The log's own state says whether there is some."""

    def __init__(self, project: Project) -> None:
        self.activity: Counter[tuple[str, str]] = Counter()
        self.checks: dict[str, Check] = {}
        self.overruled: set[str | int] = set()
        self.leaks: Counter[str] = Counter()
        self._destinations: dict[tuple[str, ...], Destination] = {}
        with suppress(DamagedError):
            for entry in project.log.entries():
                self._read(entry)

    def destinations(self) -> list[Destination]:
        return sorted(self._destinations.values(), key=lambda one: (one.decision, -one.requests))

    def _read(self, entry: Entry) -> None:
        self.activity[entry.event, entry.actor] += 1
        if entry.event in ("eval", "audit"):
            self.checks[entry.event] = Check(entry.time, entry.details)
            self.leaks |= Counter(found_in(entry.details) if entry.event == "audit" else {})
        elif entry.event == "overrule" and entry.details.get("result") == "passes":
            self.overruled.add(entry.details["reference"])
        elif entry.event == "egress":
            name, kind, decision = key = tuple(
                str(entry.details[field]) for field in ("destination", "class", "decision")
            )
            row = self._destinations.setdefault(key, Destination(name, kind, decision))
            row.requests += int(entry.details["count"])
            row.bytes_sent += int(entry.details["bytes"])


def _verified(project: Project) -> Verification:
    try:
        return project.log.verify()
    except KeyAccessError as error:
        return Verification(intact=False, problems=[f"its anchor could not be read: {error}"])


def _named(totals: dict[str, int], prefix: str) -> dict[str, int]:
    return {name.removeprefix(prefix): count for name, count in sorted(totals.items()) if name.startswith(prefix)}


def _masked(distinct: list[Candidate], times: dict[str, int]) -> list[Masked]:
    values = Counter(str(value.kind) for value in distinct)
    rows = [Masked(kind, values.get(kind), times.get(kind, 0)) for kind in sorted({*values, *times})]
    return sorted(rows, key=lambda row: -(row.values or 0))


def _opened_by_policies(project: Project) -> list[Opened]:
    now = openings(project.engine.policy)
    # A rule may only have moved.
    earlier = (one for one in ever_opened(project.store) if one[1:] not in {other[1:] for other in now})
    return [*(Opened(*one) for one in now), *(Opened(*one, taken_back_by="a later policy") for one in earlier)]


def _opened_by_answers(project: Project) -> list[Opened]:
    return [
        Opened(
            f"answer {answer.id}",
            target_of(answer.rule),
            class_of(answer.rule),
            "one conversation" if answer.conversation else "the project",
            answer.actor,
            datetime.fromtimestamp(int(answer.time), UTC),
            answer.taken_back_by,
        )
        for answer in project.review.history()
        if answer.rule.action == "open"
    ]


def _kinds(opened: Opened, policy: Policy) -> Iterable[str]:
    if opened.source == OTHER_CLASSES:
        return set(Kind) - policy.classes.keys()
    return opened.kind.split(", ")


def _declared(policy: Policy) -> dict[str, int]:
    presets = {"preset": len(policy.egress.presets)} if policy.egress.presets else {}
    return dict(Counter(str(destination.kind) for destination in policy.egress.destinations)) | presets
