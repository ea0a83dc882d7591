"""The risks that remain, each with its status in this project."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec

from doublure.policy.egress import TCP_CLASSES
from doublure_audit.report.conclusion import unaudited
from doublure_audit.report.facts import Facts

Status = Literal["open", "not checked", "reduced", "not present"]


class Risk(msgspec.Struct):
    id: str
    risk: str
    status: Status
    evidence: str
    remedy: str


class Wording(msgspec.Struct, rename="camel"):
    risks: dict[str, dict[str, str]]
    before_use: list[str]
    also_kept: list[str]


@cache
def wording() -> Wording:
    return msgspec.yaml.decode(Path(__file__).with_suffix(".yaml").read_bytes(), type=Wording)


def assess(facts: Facts) -> list[Risk]:
    """The open ones first."""
    judged = ((name, text, *_JUDGES[name](facts)) for name, text in wording().risks.items())
    risks = [Risk(name, text["risk"], status, evidence, text["remedy"]) for name, text, status, evidence in judged]
    return sorted(risks, key=lambda risk: get_args(Status).index(risk.status))


def _counted(count: int, what: str) -> tuple[Status, str]:
    return "open" if count else "not present", f"{what}: {count:,}"


def _structure(facts: Facts) -> tuple[Status, str]:
    found = facts.deductions
    splits = (found.environments, found.networks, found.accounts, found.boundary)
    kept = sum(split.visible or bool(split.opened) for split in splits)
    return "open" if kept == 4 else "reduced", f"attributes kept: {kept + found.offsets + found.role} of 6"


def _missed(facts: Facts) -> tuple[Status, str]:
    if facts.leaks or (facts.recall and facts.recall.results.get("passed") != "yes"):
        return "open", "an audit found real values" if facts.leaks else "the latest measurement failed"
    if facts.recall or not unaudited(facts):
        return "reduced", "the latest measurement passed"
    return "not checked", "not measured on all of this project"


def _exposed(facts: Facts) -> tuple[Status, str]:
    if facts.leaks or facts.exposed:
        return "open", f"found by an audit: {sum(facts.leaks.values()):,}; recognised late: {facts.exposed:,}"
    if not facts.log.intact or unaudited(facts):
        return "not checked", "no audit is known to cover all that was sent"
    return "reduced", "an audit of all that was sent found none"


def _tools(facts: Facts) -> tuple[Status, str]:
    if tools := facts.deductions.tools:
        return "open", f"MCP tools named: {tools:,}"
    return "not checked", "none in the history searched, which is not all of it"


def _telemetry(facts: Facts) -> tuple[Status, str]:
    if facts.isolated:
        return "reduced", "it is turned off, and the pod has no route around the proxy"
    if facts.isolated is None:
        return "not checked", "`doublure run` turns it off, but nothing proves that the agent obeys"
    return "open", "isolation has failed"


def _linking(facts: Facts) -> tuple[Status, str]:
    links = facts.deductions.links
    if not links.visible:
        return "reduced", "each conversation has surrogates of its own"
    return "open", f"conversations that share a surrogate: {links.linked} of {links.compared}"


def _bypass(facts: Facts) -> tuple[Status, str]:
    if facts.isolated:
        return "reduced", "isolation was proved, and is checked while the agent runs"
    return "open", "isolation is not proved" if facts.isolated is None else "isolation has failed"


def _destinations(facts: Facts) -> tuple[Status, str]:
    in_clear = ("internal", *TCP_CLASSES)
    used = sum(one.kind in in_clear and one.decision == "allowed" for one in facts.destinations)
    declared = sum(facts.declared_destinations.get(kind, 0) for kind in in_clear)
    if not (used or declared or facts.log.intact):
        return "not checked", "the log that records them does not verify"
    if not (used or declared or facts.isolated):
        return "not checked", "none through the proxy, but isolation is not proved"
    return "open" if used or declared else "not present", f"internal or unread: {declared} declared, {used} used"


def _keys(facts: Facts) -> tuple[Status, str]:
    return ("open", "the key is a file beside the store") if facts.keys.key == "file" else ("reduced", "it is in Vault")


def _log(facts: Facts) -> tuple[Status, str]:
    if not facts.log.intact:
        return "open", "the log does not verify"
    if times := facts.times_reanchored:
        return "open", f"times that it was anchored afresh, after a restore or a loss: {times}"
    return ("open", "its anchor is beside the store") if facts.keys.key == "file" else ("reduced", "anchored in Vault")


_JUDGES: dict[str, Callable[[Facts], tuple[Status, str]]] = {
    "structure": _structure,
    "meaning": lambda facts: ("open", f"bytes sent: {facts.bytes_sent:,}"),
    "missed": _missed,
    "exposed": _exposed,
    "opened": lambda facts: _counted(
        len(facts.opened) + facts.overruled, "rules and answers that send values in clear"
    ),
    "unread": lambda facts: _counted(sum(facts.unread.values()), "passed with no masking"),
    "tools": _tools,
    "telemetry": _telemetry,
    "linking": _linking,
    "timing": lambda facts: ("open", f"requests: {facts.requests:,}"),
    "bypass": _bypass,
    "destinations": _destinations,
    "encoding": lambda _: ("open", "by design"),
    "keys": _keys,
    "log": _log,
}
