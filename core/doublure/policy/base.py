"""What every part of the policy shares."""

from ipaddress import ip_network
from typing import Any

import re2
from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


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
        use_attribute_docstrings=True,
    )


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
