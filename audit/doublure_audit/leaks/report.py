"""The audit's report, as data and as Markdown. It holds no leaked value: a hit has only ever kept its shape."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

import jinja2
import yaml

from doublure_audit.leaks import aftermath, coverage
from doublure_audit.leaks.auditing import Audit
from doublure_audit.leaks.categories import DATA
from doublure_audit.leaks.judging import Cause, Finding, Group, Severity, Verdict
from doublure_audit.leaks.sampling import CONFIDENCE, Sample
from doublure_audit.leaks.spec import Operator, Waiver

Report = dict[str, Any]

_SHOWN_IN_MARKDOWN = 25
_SEVERITIES = list(Severity)
_MARKUP = re.compile(r"([\\`*\[\]<>|&]|(?<![^\W_])_)")


def build(audit: Audit, sample: Sample, source: str) -> Report:
    spec, settings, ledger = audit.spec, audit.settings, audit.ledger
    groups = sorted(ledger.counts, key=lambda group: (_SEVERITIES.index(group.severity), group.column.name))
    findings = sorted(ledger.findings, key=lambda one: (_SEVERITIES.index(one.group.severity), one.row))
    return {
        "spec_version": spec.version,
        "sample": {
            "id": sample.id,
            "size": sample.size,
            "rows": sample.population,
            "seed": sample.seed if sample.size < sample.population else None,
            "missable_leak_rate": round(sample.missable_leak_rate, 6),
            "confidence": CONFIDENCE,
        },
        "detector": {
            "version": f"presidio-analyzer {version('presidio-analyzer')}, doublure {version('doublure')}",
            "model": settings.detector.model if settings.detector else None,
            "threshold": settings.threshold,
        },
        "classification": spec.classification,
        "source": source,
        "manifest": spec.manifest,
        "regimes": list(settings.regimes),
        "verdict": ledger.verdict,
        "blocked_by": ledger.blocked_by,
        "not_understood": audit.not_understood,
        "findings": list(map(_finding, findings)),
        "findings_not_listed": ledger.counts.total() - len(findings),
        "kept_columns": [{"column": group.column.name, "type": group.category.type} for group in ledger.kept],
        "waivers_used": list(map(_waiver, ledger.waivers_used)),
        "waivers_expired": list(map(_waiver, ledger.waivers_expired)),
        "root_causes": [_root_cause(group, ledger.counts[group]) for group in groups],
        "spec_patch": "" if audit.is_traffic else _patch(audit, groups),
        "policy_patch": aftermath.policy_patch(ledger.findings) if audit.is_traffic else None,
        "next_actions": list(aftermath.steps(ledger.findings) if audit.is_traffic else _next_actions(audit, sample)),
        "safe_harbor": [] if audit.is_traffic else coverage.safe_harbor(ledger.counts, bool(settings.detector)),
        "limits": list(_limits(audit, sample)),
    }


def as_json(report: Report) -> str:
    return json.dumps(report, indent=2, default=str)


def as_markdown(report: Report) -> str:
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)
    environment.filters["text"] = lambda value: _MARKUP.sub(r"\\\1", _one_line(value))
    environment.filters["code"] = lambda value: "`" + re.sub("[`|]", "'", _one_line(value)) + "`"
    shown: dict[tuple[str, str, str], list[Report]] = {}
    for finding in report["findings"]:
        shown.setdefault((finding["severity"], finding["column"], finding["type"]), []).append(finding)
    listed = [finding for group in shown.values() for finding in group[:_SHOWN_IN_MARKDOWN]]
    more = len(report["findings"]) + report["findings_not_listed"] - len(listed)
    template = environment.from_string((DATA / "report.md.j2").read_text("utf-8"))
    return template.render(report, listed=listed, more=more, severities=_SEVERITIES)


def _one_line(value: object) -> str:
    return "".join(character if character.isprintable() else " " for character in str(value))


def _finding(finding: Finding) -> Report:
    group = finding.group
    return {
        "row": finding.row,
        "column": group.column.name,
        "type": group.category.type,
        "sample": finding.hit.sample,
        "severity": group.severity,
        "regimes": group.regimes,
        "blocked_by": group.blocked_by,
        "cause": group.cause,
        "known_value": finding.hit.is_known,
    }


def _waiver(waiver: Waiver) -> Report:
    return waiver.model_dump(mode="json")


def _root_cause(group: Group, count: int) -> Report:
    operator = group.column.operator
    if group.column.is_traffic:
        explanation = "Masking did not recognise these when they were sent, or a rule or an answer had opened them."
    elif group.cause is Cause.UNCLASSIFIED:
        explanation = "The spec does not classify this column, so no operator was chosen for it."
    elif operator is None:
        explanation = "The column is free text with no operator, so nothing takes identifiers out of it."
    elif group.cause is Cause.UNSUITABLE:
        explanation = f"The operator `{operator}` does not suit this data."
    elif operator is Operator.SUBSTITUTE:
        explanation = "The operator `substitute` silently failed, or its substitutes cannot be told from real values."
    else:
        explanation = f"The operator `{operator}` silently failed: these values do not look like its output."
    return {
        "column": group.column.name,
        "type": group.category.type,
        "findings": count,
        "operator": operator,
        "cause": group.cause,
        "explanation": explanation,
    }


def _patch(audit: Audit, groups: list[Group]) -> str:
    """The keys to merge into the spec. Where an operator failed, the spec is right and the pipeline is not."""
    patch: Report = {}
    if not audit.spec.has_manifest:
        patch["manifest"] = {"source": "NAME-OF-THE-SOURCE", "run_id": "ID-OF-THE-RUN"}
    remedies: dict[str, set[str]] = {}
    for group in groups:
        if group.cause is not Cause.FAILED:
            remedy = Operator.REDACT.value if group.column.is_free_text else group.category.remedy
            remedies.setdefault(group.column.name, set()).add(remedy)
    if remedies:
        patch["columns"] = {name: found.pop() if len(found) == 1 else "redact" for name, found in remedies.items()}
    return yaml.safe_dump(patch, sort_keys=False, allow_unicode=True) if patch else ""


def _next_actions(audit: Audit, sample: Sample) -> Iterator[str]:
    ledger = audit.ledger
    causes = {group.cause for group in ledger.counts}
    substitutes = any(group.column.operator is Operator.SUBSTITUTE for group in ledger.counts)
    actions = {
        "Do not release this output.": ledger.verdict is Verdict.BLOCK,
        "Make the spec and the file agree on what was not understood.": audit.not_understood,
        "Add a manifest to the spec: without one, nothing ties it to this output.": not audit.spec.has_manifest,
        "Mend the spec as shown, run the pipeline again, and audit its new output.": causes - {Cause.FAILED},
        "Find why the pipeline's operator left these rows alone, and run it again.": Cause.FAILED in causes,
        "If Doublure made the substitutes, give --state-dir.": substitutes and not audit.settings.vocabulary,
        "If a finding is no identifier, have a waiver approved for its row, column and type.": causes,
        "Renew or remove the expired waivers: they counted for nothing.": ledger.waivers_expired,
        "Have the caveats accepted by whoever answers for the release.": ledger.verdict is Verdict.CAVEATS,
        "Run with --full to scan the rows that the sample left out.": sample.size < sample.population,
        "Keep this report with the output.": ledger.verdict is not Verdict.BLOCK,
    }
    return (action for action, applies in actions.items() if applies)


def _limits(audit: Audit, sample: Sample) -> Iterator[str]:
    if sample.size < sample.population:
        yield (
            f"A sample of {sample.size:,} rows could miss a leak rate of up to {sample.missable_leak_rate:.2%} "
            f"(about {round(sample.missable_leak_rate * sample.population):,} rows), at {CONFIDENCE:.0%} confidence."
        )
    else:
        yield "Every row was scanned, so sampling could miss no leak (a leak rate of 0%)."
    yield "This audit does not prove k-anonymity: values that are harmless alone may single a person out together."
    yield "Recognisers miss some values, names above all, and cannot tell a weak hash from a strong one."
    for column, count in audit.taken_for_things.items():
        yield f"In {column}, {count:,} names were taken for brands, eponyms or words, as other rows use them so."
    if audit.is_traffic:
        yield "Traffic is mostly code: diagnoses, serial or account numbers and dates not of birth are not reported."
    if not audit.settings.detector:
        yield "The name model was off: people and places were found only by column name, position or gazetteer."
