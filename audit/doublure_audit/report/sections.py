"""What the report says, in order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from doublure_audit.report.blocks import Block, Bullets, Cell, Chart, Heading, Paragraph, Prose, Table, Verdict
from doublure_audit.report.conclusion import conclude
from doublure_audit.report.deductions import Links, Split
from doublure_audit.report.facts import Check, Facts
from doublure_audit.report.risks import Risk, wording

TITLE = "Re-identification risk report"
NOT_ANONYMOUS = (
    "Pseudonymised is not anonymous. Names and addresses are replaced, but their structure is not, and structure "
    "identifies: someone who knows the organisation may recognise it, or a person in it, from the figures below. "
    "The project's key also reverses every surrogate. Treat what the provider holds as personal data."
)

_STYLES = {"plausible": "a believable stand-in, called a surrogate", "labels": "a label, such as [ip-1]"}
_SCOPES = {"project": "the same in every conversation", "conversation": "a new one in each conversation"}
_BARS = 12
_HIDDEN = "Hidden by the policy in force. Text sent under another policy may have shown it."
_OFFSETS = (
    "An address's place in its network",
    "the last one or two numbers of an address, and more inside a wider network that it saw whole. That shows the "
    "addressing plan, and the whole address to someone who guesses the network.",
)
_ROLE = (
    "Words for roles, regions and numbers",
    "what each machine does and roughly where, from words such as `db`, `replica` and `eu`. A name that is made only "
    "of such words leaves as it is.",
)
_ISOLATION = {
    True: "Proved: the agent's only way out is the proxy.",
    False: "FAILED: the pod had a route that avoids the proxy.",
    None: "Not proved. Off a cluster, nothing stops the agent from going around the proxy or reading the key.",
}


def document(facts: Facts, risks: Sequence[Risk]) -> Iterator[Block]:
    yield Heading(TITLE, 1)
    provider = ", ".join(facts.providers) or ("not recorded" if facts.requests else "none yet")
    period = f"{facts.since:%F} to {facts.made:%F %R} UTC"
    yield Table(("Project", "Provider", "Period", "Requests"), [(facts.project, provider, period, facts.requests)])
    conclusion = conclude(facts)
    yield Verdict(conclusion.text, [(point.level, Prose(point.text)) for point in conclusion.points])
    yield Paragraph(NOT_ANONYMOUS, notice=True)
    yield Paragraph("This report comes from the project's own records. It names only the project and those who acted.")
    yield Heading("Remaining risks")
    rows = [(Prose(risk.risk), risk.status, Prose(risk.evidence), Prose(risk.remedy)) for risk in risks]
    yield Table(("Risk", "Status", "Evidence", "Remedy"), rows)
    for section in (_masked, _opened, _unread, _destinations, _state, _deductions):
        yield from section(facts)
    yield Heading("Settle before use on real data")
    yield Bullets([Prose(item) for item in wording().before_use])
    yield Heading("Sign-off")
    yield Table(("Data protection officer", "Decision", "Date", "Signature"), [("", "", "", "")])


def _masked(facts: Facts) -> Iterator[Block]:
    yield Heading("What was masked")
    yield Paragraph(
        f"Each value is replaced by {_STYLES[facts.style]}, {_SCOPES[facts.scope]}. The table counts different "
        "values, with those that were learnt but never sent, and the times that they were replaced. Secrets are not "
        f"kept, so they have only times. Masked values that no one has reviewed yet: {facts.open_questions:,}."
    )
    if largest := {row.kind: row.values for row in facts.masked[:_BARS] if row.values}:
        yield Chart("Class", "Values", largest, repeats=True)
    rows = [(row.kind, "-" if row.values is None else row.values, row.times) for row in facts.masked]
    yield from _listed(("Class", "Values", "Times"), rows, "Nothing has been masked.")


def _opened(facts: Facts) -> Iterator[Block]:
    yield Heading("What was opened, and by whom")
    rows = [
        (
            one.source,
            one.target,
            one.kind,
            one.reach,
            one.by,
            f"{one.at:%F}" if one.at else "-",
            one.taken_back_by or "-",
        )
        for one in facts.opened
    ]
    header = ("Source", "Opens", "Class", "For", "By", "On", "Taken back by")
    yield from _listed(header, rows, "No rule in force, and no answer, has opened anything.")


def _unread(facts: Facts) -> Iterator[Block]:
    yield Heading("What passed with no masking")
    yield from _listed(
        ("Passed with no masking", "Count"), list(facts.unread.items()), "No image, file or connection did."
    )
    rows = [(f"Not sent, since it could not be masked: {why}", count) for why, count in facts.withheld.items()]
    rows += [
        ("Values sent in clear, and recognised only later", facts.exposed),
        ("Hosts and addresses that the model made up, and that were shown as it wrote them", facts.unrestored),
    ]
    yield Table(("Also counted", "Count"), rows)


def _destinations(facts: Facts) -> Iterator[Block]:
    yield Heading("Destinations")
    declared = ", ".join(f"{count} {kind}" for kind, count in facts.declared_destinations.items()) or "none"
    yield Paragraph(f"Declared besides the provider: {declared}. The figures cover the access log's retention.")
    rows = [(one.destination, one.kind, one.decision, one.requests, one.bytes_sent) for one in facts.destinations]
    yield Table(("Destination", "Class", "Decision", "Requests", "Bytes sent"), rows)
    if len(rows) > 1:
        yield Paragraph(Prose("A host that is not public is given by its id. `doublure egress --json` has its name."))


def _state(facts: Facts) -> Iterator[Block]:
    keys, log = facts.keys, facts.log
    holder = "A key file beside the store" if keys.key == "file" else "Vault"
    counts = f"Entries: {log.entries:,} kept, {log.aged_out:,} deleted for their age, "
    counts += f"{log.unanchored:,} not yet confirmed outside the store."
    yield Heading("Safeguards")
    rows = [
        ("Isolation", _ISOLATION[facts.isolated]),
        ("Keys", f"{holder}, version {keys.version} of {keys.rotated:%F}. Data key of {keys.data_key_made:%F}."),
        ("Access log", f"Intact. {counts}" if log.intact else f"NOT VERIFIED: {'; '.join(log.problems)}."),
        ("Test of what masking misses", _checked(facts.recall, "doublure eval")),
        ("Audit of what was sent", _audited(facts.audit)),
    ]
    yield Table(("Safeguard", "State"), rows)
    activity = [(one.event, one.actor, one.entries) for one in facts.activity]
    yield from _listed(("In the access log", "By", "Entries"), activity, "The access log is empty.")


def _audited(check: Check | None) -> str:
    if check is None:
        return _checked(check, "doublure audit --sent")
    return f"On {check.at[:10]}. Real values found: {check.results.get('findings', 0)}."


def _checked(check: Check | None, command: str) -> str:
    if check is None:
        return Prose(f"Not measured on this project: run `{command}`.")
    return f"On {check.at[:10]}: " + ", ".join(f"{name} {result}" for name, result in check.results.items())


def _deductions(facts: Facts) -> Iterator[Block]:
    found = facts.deductions
    yield Heading("What the provider can still deduce")
    yield Paragraph("These count every masked value that the project knows, whether or not it was sent.")
    yield from _split("The environment split", "Environment", "Names", found.environments)
    yield from _split("Hosts in each network", "Network", "Hosts", found.networks)
    yield from _split("People against service accounts", "Kind", "Values", found.accounts)
    yield from _split("Internal against external", "Side", "Values", found.boundary)
    yield from _kept(*_OFFSETS, found.offsets)
    yield from _kept(*_ROLE, found.role)
    yield Heading("Volume and hours of use", 3)
    yield Paragraph(f"Always visible. Requests: {facts.requests:,}. Bytes: {facts.bytes_sent:,}. Hours are UTC.")
    if facts.requests:
        hours = {f"{hour:02}": count for hour, count in enumerate(facts.requests_by_hour)}
        yield Chart("Hour", "Requests", hours, upright=True)
    yield Heading("The link between conversations", 3)
    yield Paragraph(_links(found.links))
    yield Heading("What else a plausible surrogate keeps", 3)
    yield Bullets([Prose(item) for item in wording().also_kept])


def _split(title: str, label: str, unit: str, split: Split) -> Iterator[Block]:
    yield Heading(title, 3)
    if split.opened:
        opened = ", ".join(split.opened)
        yield Paragraph(f"Opened values ({opened}) go to the provider as they are, and are not counted here.")
    else:
        yield Paragraph("Visible to the provider." if split.visible else _HIDDEN)
    if any(split.counts.values()):
        yield Chart(label, unit, _largest(split.counts))
    elif not split.opened:
        yield Paragraph("None has been masked so far.")


def _kept(title: str, what: str, is_kept: bool) -> Iterator[Block]:
    yield Heading(title, 3)
    yield Paragraph(Prose(f"Visible to the provider: {what}") if is_kept else _HIDDEN)


def _largest(counts: Mapping[str, int]) -> dict[str, int]:
    rest = list(counts.values())[_BARS:]
    return dict(islice(counts.items(), _BARS)) | ({f"the other {len(rest):,} together": sum(rest)} if rest else {})


def _links(links: Links) -> str:
    kept = f"Conversations kept: {links.conversations:,}. The provider's own account links them all in any case."
    if not links.visible:
        return f"Each conversation has surrogates of its own, so these do not link one to another. {kept}"
    if links.compared < 2:
        return f"A value has the same surrogate in every conversation, so later ones can be linked. {kept}"
    return (
        f"A value has the same surrogate in every conversation. Of the latest {links.compared}, {links.linked} can "
        f"be linked to another in that way. Surrogates that they share: {links.shared_surrogates:,}. {kept}"
    )


def _listed(header: Sequence[str], rows: Sequence[Sequence[Cell]], if_empty: str) -> Iterator[Block]:
    yield Table(header, rows) if rows else Paragraph(if_empty)
