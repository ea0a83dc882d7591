"""What every part of the policy shares."""

import ast
import inspect
from collections.abc import Iterator
from ipaddress import ip_network
from itertools import pairwise
from typing import Any, Self, cast

import re2
from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema


class Section(BaseModel):
    """Keys are camelCase, as in a Kubernetes resource, and an unknown one is a mistake."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
        extra="forbid",
        frozen=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def default(cls) -> Self:
        """The same as `cls()`, without building a validator, which every command would wait for."""
        return cast(Self, cls.model_construct())

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        """A field's docstring is its description. `use_attribute_docstrings` would parse the source at every start."""
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for section in reversed([base for base in cls.__mro__ if issubclass(base, Section)]):
            for name, text in _field_docstrings(section):
                properties[cls.model_fields[name].alias]["description"] = text
        return schema


def _field_docstrings(section: type) -> Iterator[tuple[str, str]]:
    (definition,) = ast.parse(inspect.getsource(section)).body
    for statements in pairwise(ast.iter_child_nodes(definition)):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                yield name, inspect.cleandoc(text)


def compile_expression(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error:
        raise ValueError("is not a valid RE2 expression (RE2 has no look-around or back-reference)") from None


def canonical_network(network: str) -> str:
    try:
        return str(ip_network(network))
    except ValueError:
        raise ValueError("must be a network with its host bits zero, such as 10.96.0.0/12") from None
