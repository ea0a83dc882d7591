"""Reads YAML into a model, and names the line and the cause of each mistake."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from doublure.base.errors import PolicyError

Model = TypeVar("Model", bound=BaseModel)


def parse_yaml(model: type[Model], text: str, source: str, resource: str | None = None) -> Model:
    try:
        root, data = yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
        repeated = next(_repeated_keys(root), None)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise PolicyError(f"{source}:{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise PolicyError(f"{source}: not valid YAML") from None
    if repeated:
        raise PolicyError(f"{source}:{repeated.start_mark.line + 1}: the key {repeated.value!r} is given twice")
    prefix: tuple[str, ...] = ()
    if resource and isinstance(data, dict) and data.get("kind") == resource:
        prefix, data = ("spec",), data.get("spec")
    try:
        return model.model_validate({} if data is None else data)
    except ValidationError as error:
        lines = (f"{source}:{_line(root, prefix, item)}: {_cause(model, item)}" for item in error.errors())
        raise PolicyError("\n".join(lines)) from None


def _repeated_keys(root: yaml.Node | None) -> Iterator[yaml.Node]:
    for node in _nodes(root, set()):
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if str(key.value) in seen:
                yield key
            seen.add(str(key.value))


def _nodes(node: yaml.Node | None, seen: set[yaml.Node]) -> Iterator[yaml.Node]:
    """Each once, in order: aliases can repeat one a billion times."""
    if node is None or node in seen:
        return
    seen.add(node)
    yield node
    if isinstance(node, yaml.CollectionNode):
        for child in chain.from_iterable(node.value) if isinstance(node, yaml.MappingNode) else node.value:
            yield from _nodes(child, seen)


def _line(root: yaml.Node | None, prefix: Sequence[str], error: ErrorDetails) -> int:
    node, line = root, root.start_mark.line if root else 0
    for step in (*prefix, *error["loc"]):
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line = value, key.start_mark.line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
    # A check across sections has no path, but quotes the word at fault.
    if not error["loc"] and (quoted := re.search(r"'([^']+)'", error["msg"])):
        line = next((found.start_mark.line for found in _nodes(node, set()) if found.value == quoted[1]), line)
    return line + 1


def _cause(model: type[BaseModel], error: ErrorDetails) -> str:
    path = ".".join(str(step) for step in error["loc"])
    if error["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        keys = {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", {})}
        unknown = str(error["loc"][-1])
        close = get_close_matches(unknown, keys - {unknown}, n=1)
        return f"unknown key {path}" + (f"; did you mean {close[0]}?" if close else "")
    message = error["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
    if error["type"] in ("model_type", "dict_type"):
        message = "expected a mapping, of `key: value` lines"
    return f"{path}: {message}" if path else message
