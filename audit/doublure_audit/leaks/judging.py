"""Sets each hit against the spec and the regimes, and reaches the verdict."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from doublure_audit.leaks.categories import Category, Regime
from doublure_audit.leaks.columns import Column, path_key
from doublure_audit.leaks.hits import Hit
from doublure_audit.leaks.spec import Classification, Operator, Spec, Waiver

# Past these, findings are counted and not listed, so that memory stays flat. The first of a group always is.
_LISTED_IN_A_GROUP = 10_000
_LISTED_IN_ALL = 50_000


class Verdict(StrEnum):
    PASS = "pass"
    CAVEATS = "pass-with-caveats"
    BLOCK = "block"


class Severity(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Cause(StrEnum):
    UNCLASSIFIED = "unclassified-column"
    UNSUITABLE = "unsuitable-operator"
    FAILED = "operator-failed"


class Group(NamedTuple):
    """What all the hits of one category in one column have in common. It blocks if `blocked_by` names anything."""

    column: Column
    category: Category
    cause: Cause
    severity: Severity
    regimes: tuple[str, ...]
    blocked_by: tuple[str, ...]


class Finding(NamedTuple):
    row: int
    group: Group
    hit: Hit


class Ledger:
    def __init__(
        self, spec: Spec, categories: Mapping[str, Category], regimes: Collection[Regime], today: date
    ) -> None:
        self._spec = spec
        self._categories = categories
        self._regimes = regimes
        self._today = today
        self._groups: dict[tuple[str, str], Group] = {}
        self._waivers: dict[int, list[Waiver]] = {}
        self._waived_column: dict[Waiver, str] = {}
        for waiver in spec.waivers:
            self._waivers.setdefault(waiver.row, []).append(waiver)
        self.findings: list[Finding] = []
        self.counts: Counter[Group] = Counter()
        self.kept: dict[Group, None] = {}
        """Columns that the spec knowingly keeps, and that keep the output personal data."""
        self.waivers_used: list[Waiver] = []
        self.waivers_expired = [waiver for waiver in spec.waivers if waiver.expires < today]

    def add(self, row: int, column: Column, hit: Hit) -> None:
        category = self._categories[hit.category]
        if waiver := self._waiver(row, column, category):
            if waiver not in self.waivers_used:
                self.waivers_used.append(waiver)
            return
        group = self._groups.get((column.name, hit.category))
        if not group:
            group = self._groups[column.name, hit.category] = self._group(column, category)
        if category.may_be_kept and not group.blocked_by:
            self.kept[group] = None
            return
        listed = self.counts[group]
        if not listed or (listed < _LISTED_IN_A_GROUP and len(self.findings) < _LISTED_IN_ALL):
            self.findings.append(Finding(row, group, hit))
        self.counts[group] += 1

    def add_unlisted(self, column: Column, category: str, count: int) -> None:
        if count:
            group = self._groups.setdefault((column.name, category), self._group(column, self._categories[category]))
            self.counts[group] += count

    @property
    def blocked_by(self) -> list[str]:
        reasons = {reason for group in self.counts for reason in group.blocked_by}
        return sorted(reasons if self._spec.has_manifest else {*reasons, "a spec with no manifest"})

    @property
    def verdict(self) -> Verdict:
        return Verdict.BLOCK if self.blocked_by else Verdict.CAVEATS if self.counts or self.kept else Verdict.PASS

    def _waiver(self, row: int, column: Column, category: Category) -> Waiver | None:
        for waiver in self._waivers.get(row, ()):
            if (
                waiver.type == category.type
                and path_key(waiver.column) in column.keys
                and waiver.expires >= self._today
                # Each sheet or table has a row 1, and a waiver is for one cell.
                and self._waived_column.setdefault(waiver, column.name) == column.name
            ):
                return waiver
        return None

    def _group(self, column: Column, category: Category) -> Group:
        provisions = category.under(self._regimes)
        blocked_by = [provision.name for provision in provisions if provision.blocks]
        is_special = any(one.blocks and one.regime in (Regime.GDPR, Regime.CPRA) for one in provisions)
        if not column.is_classified:
            blocked_by.append("an unclassified column")
        cause = _cause(column, category)
        if cause is Cause.FAILED and column.is_checked:
            blocked_by.append("an operator that failed")
        if self._spec.classification is Classification.ANONYMISED:
            blocked_by.append("the claim that the output is anonymised")
        if is_special or category.is_direct:
            severity = Severity.CRITICAL if is_special else Severity.HIGH
        else:
            severity = Severity.MEDIUM if blocked_by else Severity.LOW
        names = tuple(provision.name for provision in provisions)
        return Group(column, category, cause, severity, names, tuple(blocked_by))


def _cause(column: Column, category: Category) -> Cause:
    if not column.is_classified:
        return Cause.UNCLASSIFIED
    # No coarser form of a name or an account number is of any use.
    cannot_work = column.operator is Operator.GENERALISE and category.is_direct and category.type != "LOCATION"
    cannot_work = cannot_work and category.type != "UNMASKED_VALUE"
    # What redacts a note's identifiers does not claim to take out its diagnoses.
    cannot_work = cannot_work or (category.may_be_kept and (column.holds_notes or not column.is_checked))
    return Cause.UNSUITABLE if cannot_work or not column.is_transformed else Cause.FAILED
