"""The report in each of its forms."""

import json
from collections.abc import Callable, Sequence

import msgspec

from doublure_audit.report import markdown, page
from doublure_audit.report.conclusion import conclude
from doublure_audit.report.facts import Facts
from doublure_audit.report.risks import Risk, assess, wording
from doublure_audit.report.sections import NOT_ANONYMOUS, TITLE, document


def _json(facts: Facts, risks: Sequence[Risk]) -> str:
    text = {"alsoKept": wording().also_kept, "risks": msgspec.to_builtins(risks), "beforeUse": wording().before_use}
    opening = {"conclusion": msgspec.to_builtins(conclude(facts)), "notice": NOT_ANONYMOUS}
    return json.dumps({**opening, **msgspec.to_builtins(facts), **text}, indent=2) + "\n"


_FORMATS: dict[str, Callable[[Facts, Sequence[Risk]], str]] = {
    "markdown": lambda facts, risks: markdown.render(document(facts, risks)),
    "html": lambda facts, risks: page.render(TITLE, document(facts, risks)),
    "json": _json,
}


def render(facts: Facts, form: str) -> str:
    return _FORMATS[form](facts, assess(facts))
