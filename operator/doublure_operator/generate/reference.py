"""The reference pages for the resources and for the chart's values."""

from collections.abc import Iterator
from typing import Any

from doublure.policy import Policy
from doublure_operator import names
from doublure_operator.generate.chart_values import defaults, is_section, one_line
from doublure_operator.generate.rules import RULES, SESSION_NAME
from doublure_operator.generate.schemas import NOTICE, Schema, tree
from doublure_operator.resources.session import SessionSpec, SessionStatus
from doublure_operator.resources.task import TaskSpec, TaskStatus
from doublure_operator.resources.values import Values

_HEAD = ("| Field | Type | Default | Meaning |", "|---|---|---|---|")
# These are Kubernetes' own shapes.
_NOT_OPENED = ("Toleration", "Condition", "Wake", "Reference", "Resources")


def crds_page() -> str:
    session, policy, task = tree(SessionSpec), tree(Policy), tree(TaskSpec)
    return _page(
        "Resources",
        f"All are namespaced, in `{names.API_VERSION}`. `kubectl explain dbs.spec` shows the same text.",
        "## DoublureSession (`dbs`)",
        _table(session, "spec."),
        "### Status",
        "[Operations](../operations.md) lists each condition's reasons.",
        _table(tree(SessionStatus), "status."),
        "### Refused at `apply`",
        _refusals(session, *SESSION_NAME.values()),
        "## DoublurePolicy (`dbp`)",
        "Its spec is the `--policy` file. Its one condition, `Valid`, names any mistake that `apply` cannot see.",
        _table(policy, "spec."),
        "### Refused at `apply`",
        _refusals(policy),
        "## DoublureTask (`dbt`)",
        _table(task, "spec."),
        "### Status",
        "[Tasks](../tasks.md#how-it-ends) lists the reasons.",
        _table(tree(TaskStatus), "status."),
        "### Refused at `apply`",
        _refusals(task),
    )


def values_page() -> str:
    return _page(
        "Chart values",
        "Helm refuses an unknown key or a wrong type. [Installing](../install.md) shows the usual ones.",
        _table(tree(Values), "", defaults()),
    )


def _page(title: str, *blocks: str) -> str:
    return "\n\n".join([f"# {title}", f"<!-- {NOTICE} -->", *blocks]) + "\n"


def _table(node: Schema, prefix: str, values: dict[str, Any] | None = None) -> str:
    return "\n".join([*_HEAD, *_rows(node, prefix, values or {})])


def _rows(node: Schema, prefix: str, values: dict[str, Any]) -> Iterator[str]:
    for name, child in node["properties"].items():
        value = values.get(name, child.get("default"))
        shown = "" if is_section(child) or value in (None, "", [], {}) else f"`{one_line(value)}`"
        default = "required" if name in node.get("required", ()) else shown
        meaning = child.get("description", "").replace("|", r"\|")
        yield f"| `{prefix}{name}` | {_type(child)} | {default} | {meaning} |"
        inner, step = _element(child)
        if "properties" in inner and inner["title"] not in _NOT_OPENED:
            yield from _rows(inner, f"{prefix}{name}{step}.", value if value and not step else {})


def _element(node: Schema) -> tuple[Schema, str]:
    if "items" in node:
        return node["items"], "[]"
    entries = node.get("additionalProperties")
    return (entries, ".*") if isinstance(entries, dict) else (node, "")


def _type(node: Schema) -> str:
    inner, step = _element(node)
    if step:
        return f"{'list' if step == '[]' else 'map'} of {_type(inner)}"
    if "enum" in node:
        return ", ".join(f"`{choice}`" for choice in node["enum"])
    return "quantity" if isinstance(node["type"], list) else str(node["type"])


def _refusals(node: Schema, *more: str) -> str:
    return "\n".join(f"- {message}" for message in dict.fromkeys([*more, *_messages(node)]))


def _messages(node: Schema) -> Iterator[str]:
    inner, _ = _element(node)
    if "properties" in inner:
        yield from RULES.get(inner["title"], {}).values()
        for child in inner["properties"].values():
            yield from _messages(child)
