"""Every field, block, event and header of the official SDKs is classed, so that an upgrade shows what is new.

What is not classed is masked as content, so it cannot leak. But it may be protocol, which masking would break.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, get_args, get_origin

import anthropic
import openai
import pytest
from anthropic.types import beta
from google.genai import types as genai
from openai.types import chat as openai_chat
from openai.types import responses as openai_responses
from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict

from doublure_proxy.model_api.credentials import CREDENTIAL_HEADERS
from doublure_proxy.model_api.dialects import MESSAGES, RESPONSES
from doublure_proxy.model_api.dialects.chat import table as chat
from doublure_proxy.model_api.dialects.gemini import table as gemini
from doublure_proxy.model_api.dialects.messages import blocks
from doublure_proxy.model_api.dialects.messages import table as messages
from doublure_proxy.model_api.dialects.responses import items
from doublure_proxy.model_api.dialects.responses import table as responses
from doublure_proxy.model_api.forms import CONTENT, TEXT, WORD
from doublure_proxy.model_api.shapes import Each, Either, Embedded, Screened, Tagged, each, one_of


def alternatives(annotation):
    """The object types that a value, or an item of it, may have."""
    annotation = getattr(annotation, "__value__", annotation)
    if is_typeddict(annotation) or (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [annotation]
    inner = () if get_origin(annotation) in (Literal, dict) else get_args(annotation)
    return [kind for argument in inner for kind in alternatives(argument)]


@cache
def fields_of(kind):
    if is_typeddict(kind):
        return get_type_hints(kind)
    kind.model_rebuild()
    return {field.alias or name: field.annotation for name, field in kind.model_fields.items()}


def literals(annotation):
    arguments = get_args(annotation)
    return set(arguments) if get_origin(annotation) is Literal else set().union(*map(literals, arguments))


def tags(annotation):
    return set().union(*(literals(fields_of(kind).get("type")) for kind in alternatives(annotation)))


def unclassed(annotation, shape, seen):
    while isinstance(shape, Screened | Either | Embedded):
        shape = shape.object if isinstance(shape, Either) else shape.shape
    for kind in alternatives(annotation) if shape is not CONTENT else ():
        if (kind, id(shape)) in seen:
            continue
        seen.add((kind, id(shape)))
        fields, own, tag = dict(fields_of(kind)), shape, min(tags(kind), default=None)
        if isinstance(shape, Tagged):
            own = shape.shapes.get(tag, shape.otherwise)
            fields.pop("type", None)
        # Cache marks are cut out of a block before it is walked.
        fields.pop("cache_control", None)
        for name, inner in fields.items():
            if isinstance(own, Each) or (isinstance(own, Mapping) and name in own):
                yield from unclassed(
                    inner, own.named.get(name, own.shape) if isinstance(own, Each) else own[name], seen
                )
            elif not (tag in blocks.SIGNED_TYPES and name in blocks.SIGNED_FIELDS):
                yield f"{kind.__name__}.{name}"


MESSAGES_REQUEST = beta.message_create_params.MessageCreateParamsStreaming
RESPONSES_REQUEST = openai_responses.response_create_params.ResponseCreateParamsStreaming
# Each type, with its table and the fields that the dialect's `parts` cut out of it.
REQUESTS = {
    "messages": (
        MESSAGES_REQUEST,
        messages.REQUEST
        | {"system": messages.BLOCK, "tools": messages.TOOL, "betas": WORD}
        | {"messages": messages.MESSAGE | {"role": WORD, "content": messages.BLOCK}},
    ),
    "responses": (
        RESPONSES_REQUEST,
        responses.REQUEST | {"instructions": TEXT, "tools": responses.TOOL, "input": responses.ITEM},
    ),
    "chat": (
        openai_chat.completion_create_params.CompletionCreateParamsStreaming,
        chat.REQUEST | {"tools": chat.TOOL, "messages": chat.MESSAGE},
    ),
    "gemini's parts": (genai.Part, gemini.PART),
    "gemini's tools": (genai.Tool, gemini.TOOL),
    "gemini's settings": (
        genai.GenerateContentConfig,
        gemini.REQUEST
        | gemini.REQUEST["generationConfig"]
        | {"systemInstruction": CONTENT, "tools": CONTENT, "generationOutputConfig": gemini.REQUEST["outputConfig"]}
        # These stay in the SDK.
        | each("httpOptions shouldReturnHttpResponse automaticFunctionCalling automaticContinuation", CONTENT),
    ),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_every_field_of_a_request_is_classed(name):
    assert sorted(set(unclassed(*REQUESTS[name], seen=set()))) == []


def test_a_field_that_the_table_lacks_is_found():
    kind, shape = REQUESTS["messages"]
    assert "BetaResumptionEnabledParam.token" in unclassed(kind, shape | {"resumption": {"type": WORD}}, set())


def test_every_block_and_event_of_messages_is_classed():
    written_by_the_providers_tools = one_of(
        "web_search_tool_result web_fetch_tool_result advisor_tool_result code_execution_tool_result container_upload "
        "bash_code_execution_tool_result text_editor_code_execution_tool_result tool_search_tool_result"
    )
    turns = alternatives(fields_of(MESSAGES_REQUEST)["messages"])
    found = set().union(*(tags(fields_of(turn)["content"]) for turn in turns))
    assert found - {*messages.BLOCK.shape.shapes, *blocks.SIGNED_TYPES} == written_by_the_providers_tools
    assert tags(beta.BetaRawMessageStreamEvent) == one_of(
        "message_start message_delta message_stop content_block_start content_block_delta content_block_stop"
    )
    delta = fields_of(beta.BetaRawContentBlockDeltaEvent)
    assert delta.keys() == {"type", "index", "delta", "replayed"}
    assert tags(delta["delta"]) == one_of(
        "text_delta input_json_delta citations_delta thinking_delta signature_delta compaction_delta"
    )


def test_every_item_and_event_of_responses_is_classed():
    restored_field_by_field = one_of(
        "file_search_call web_search_call code_interpreter_call image_generation_call mcp_call mcp_list_tools "
        "mcp_approval_request program clock_call video_metadata_call video_read_call current_time_reminder "
        "reasoning_deadline item_reference"
    )
    kinds = tags(fields_of(RESPONSES_REQUEST)["input"]) - {*items.REASONING, *items.NAMED_CALLS, *items.ACTIONS}
    assert {kind for kind in kinds if items.role_of({"type": kind}) == "assistant"} == restored_field_by_field
    assert {
        kind.split(".")[1] for kind in tags(openai_responses.ResponseStreamEvent) if kind.endswith(".delta")
    } == one_of(
        # Restored as they stream; held with their call; untouched.
        "output_text refusal code_interpreter_call_code mcp_call_arguments shell_call_output_content "
        "function_call_arguments custom_tool_call_input shell_call_command "
        "reasoning_text reasoning_summary_text audio"
    )


def test_every_field_of_a_streamed_completion_is_classed():
    delta = fields_of(openai_chat.chat_completion_chunk.ChoiceDelta)
    assert delta.keys() == one_of("role content refusal tool_calls function_call audio")


@pytest.mark.parametrize(
    ("sdk", "resource", "dialect"),
    [(anthropic, "beta/messages/messages.py", MESSAGES), (openai, "responses/responses.py", RESPONSES)],
    ids=["anthropic", "openai"],
)
def test_every_header_is_sent_or_dropped_on_purpose(sdk, resource, dialect):
    dropped = one_of(
        "x-stainless-os x-stainless-arch x-stainless-async x-stainless-read-timeout x-stainless-helper "
        "x-stainless-helper-method x-stainless-stream-helper x-should-retry x-request-id"
    )
    root = Path(sdk.__file__).parent
    source = "".join((root / name).read_text() for name in ("_client.py", "_base_client.py", f"resources/{resource}"))
    found = set(re.findall(r'"((?:anthropic|openai|x)-[a-z-]+)"', source.lower()))
    assert found and found - dropped - {*dialect.headers, *CREDENTIAL_HEADERS} == set()
