"""The chart's values.yaml, with its comments, and the schema that Helm checks a team's values against."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from doublure_operator.generate.schemas import NOTICE, Schema, tree
from doublure_operator.resources.values import Values
from doublure_operator.resources.workload import Resources, Scheduling

_OBVIOUS = {field.alias for field in Scheduling.model_fields.values()}


def defaults() -> dict[str, Any]:
    return Values().model_dump(mode="json", exclude_none=True)


def is_section(node: Schema) -> bool:
    """Whether a value is laid out key by key. Resources read better on one line."""
    return "properties" in node and node["title"] != Resources.__name__


def one_line(value: object) -> str:
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=1000).strip()[1:-1]


def render_defaults() -> str:
    return "\n".join([f"# {NOTICE}", *_lines(tree(Values), defaults(), "")]) + "\n"


def render_schema() -> str:
    schema = Values.model_json_schema()
    # Helm adds this key when the chart is another chart's dependency.
    schema["properties"]["global"] = {"type": "object"}
    return json.dumps({"$comment": NOTICE, **schema}, indent=2) + "\n"


def _lines(node: Schema, values: dict[str, Any], indent: str) -> Iterator[str]:
    for name, value in sorted(values.items(), key=lambda item: item[0] in _OBVIOUS):
        child = node["properties"][name]
        if not indent:
            yield ""
        if name not in _OBVIOUS:
            comment = f"{indent}# "
            yield from textwrap.wrap(child["description"], 120, initial_indent=comment, subsequent_indent=comment)
        if is_section(child):
            yield f"{indent}{name}:"
            yield from _lines(child, value, indent + "  ")
        else:
            yield f"{indent}{name}: {one_line(value)}"
