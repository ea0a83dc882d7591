"""The API takes a field's name in camelCase or in snake_case, and one object in place of a list of them."""

from collections.abc import Mapping
from typing import Any

from pydantic.alias_generators import to_snake

from doublure_proxy.model_api.shapes import Shape
from doublure_proxy.model_api.wire import Json

# The fields that the proxy itself looks for.
_CAMEL = {
    to_snake(name): name
    for name in "systemInstruction cachedContent toolConfig functionCallingConfig streamFunctionCallArguments "
    "functionCall functionResponse thoughtSignature inlineData fileData mimeType fileUri generateContentRequest "
    "mcpServers streamableHttpTransport".split()
}


def either_case(shapes: Mapping[str, Shape]) -> dict[str, Shape]:
    return {to_snake(name): shape for name, shape in shapes.items()} | dict(shapes)


def in_camel_case(value: Any) -> Json:
    return {_CAMEL.get(key) or key: item for key, item in value.items()} if isinstance(value, dict) else {}


def listed(value: Any) -> Any:
    if value is None:
        return []
    return [value] if isinstance(value, dict) else value
