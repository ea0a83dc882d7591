"""The shapes that the tables of all dialects share."""

import re

from doublure_proxy.model_api.shapes import Each, Issued, Leaf, Shape, each, one_of

CONTENT, TEXT, PROSE, NUMBER = Leaf.CONTENT, Leaf.TEXT, Leaf.PROSE, Leaf.NUMBER
TOOL_NAME, IDENTIFIER, ROUTING = Leaf.TOOL_NAME, Leaf.IDENTIFIER, Leaf.ROUTING

WORD = re.compile(r"[a-z]{1,20}(?:[_-][a-z]{1,20}){0,5}(?:_[0-9]{8})?")
ID = re.compile(r"[A-Za-z0-9_-]{1,128}")
VERSION = re.compile(r"v?[0-9]{1,6}(?:\.[0-9]{1,6}){0,2}")

REASONING = Issued()
# The provider refuses this in place of a token of its own, which tells the client more than leaving it out would.
OPAQUE = Issued("withheld")

# What the SDKs of Anthropic and OpenAI say of themselves.
SDK_HEADERS: dict[str, Shape] = {
    "user-agent": TEXT,
    **each("x-stainless-lang x-stainless-runtime", WORD),
    **each("x-stainless-package-version x-stainless-runtime-version", VERSION),
    **each("x-stainless-retry-count x-stainless-timeout", VERSION),
}


def json_schema(property_name: Leaf) -> dict[str, Shape]:
    types = "object array string number integer boolean null"
    schema: dict[str, Shape] = {
        "$schema": re.compile(r"https?://json-schema\.org/draft[/-][0-9-]{2,7}/schema#?"),
        "type": one_of(f"{types} {types.upper()}"),
        "format": WORD,
        **each("required propertyOrdering", property_name),
        "dependentRequired": Each(property_name, property_name),
        **each("description title $comment pattern $ref ref", TEXT),
        **each("default const enum example examples", CONTENT),
        **each("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf nullable", NUMBER),
        **each("minLength maxLength minItems maxItems uniqueItems minProperties maxProperties", NUMBER),
    }
    schema |= each("items prefixItems contains additionalProperties propertyNames", schema)
    schema |= each("allOf anyOf oneOf not if then else", schema)
    schema |= each("patternProperties $defs defs definitions", Each(schema))
    schema["properties"] = Each(schema, property_name)
    return schema


INPUT_SCHEMA = json_schema(Leaf.PARAMETER)
OUTPUT_SCHEMA = json_schema(TEXT)
