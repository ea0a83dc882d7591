"""What is protocol in a Responses request, and which values it may hold. Everything else is content."""

import re

from doublure_proxy.model_api.dialects.openai import common
from doublure_proxy.model_api.dialects.openai.attachments import screen
from doublure_proxy.model_api.forms import (
    CONTENT,
    ID,
    IDENTIFIER,
    INPUT_SCHEMA,
    NUMBER,
    OPAQUE,
    OUTPUT_SCHEMA,
    PROSE,
    REASONING,
    ROUTING,
    TEXT,
    TOOL_NAME,
    WORD,
)
from doublure_proxy.model_api.shapes import Each, Either, Embedded, Leaf, Screened, Shape, Tagged, each

_DOTTED = re.compile(r"[a-z_]{1,32}(?:\.[a-z_]{1,32}){0,3}")

_TOOLS: dict[str, Shape] = {}
_TOOL: dict[str, Shape] = {
    "type": re.compile(r"[a-z_]{1,32}(?:_[0-9]{4}_[0-9]{2}_[0-9]{2})?"),
    "name": TOOL_NAME,
    "description": TEXT,
    "parameters": INPUT_SCHEMA,
    "output_schema": OUTPUT_SCHEMA,
    "format": {**each("type syntax", WORD), "definition": TEXT},
    "model": ROUTING,
    "vector_store_ids": ID,
    "container": Either(ID, CONTENT),
    **each("allowed_callers execution search_content_types search_context_size", WORD),
    **each("action background complexity input_fidelity moderation output_format quality", WORD),
    **each("async strict defer_loading external_web_access max_num_results display_height display_width", NUMBER),
    **each("frame_count frame_duration_ms output_compression partial_images", NUMBER),
    **each("environment filters ranking_options image_settings user_location size svg", CONTENT),
    "input_image_mask": Screened(screen("input_text"), {"file_id": ID, "image_url": TEXT}),
}
TOOL = Tagged(_TOOLS, otherwise=_TOOL)
_TOOL["tools"] = TOOL
_TOOL_FILTER: Shape = Either(TOOL_NAME, {"read_only": NUMBER, "tool_names": TOOL_NAME})
_TOOLS["mcp"] = {
    **each("server_url authorization", Leaf.GRANTED),
    "headers": Each(Leaf.GRANTED),
    **each("server_label server_description connector_id tunnel_id", TEXT),
    "allowed_callers": WORD,
    "defer_loading": NUMBER,
    "allowed_tools": _TOOL_FILTER,
    "require_approval": Either(WORD, each("always never", _TOOL_FILTER)),
}
_REFERENCE: dict[str, Shape] = {**each("type mode", WORD), **each("name namespace", TOOL_NAME), "server_label": TEXT}

_ANNOTATION: Shape = {
    "type": WORD,
    **each("file_id container_id", ID),
    **each("filename title url", TEXT),
    **each("index start_index end_index", NUMBER),
}
PART = Screened(
    screen("input_text"),
    {
        **each("type detail execution", WORD),
        **each("file_id video_id", ID),
        "text": PROSE,
        **each("refusal filename image_url file_url file_data audio_url stdout stderr", TEXT),
        "annotations": _ANNOTATION,
        "outcome": {"type": WORD, "exit_code": NUMBER},
        **each("logprobs format audio frames", CONTENT),
        **each("duration_seconds has_audio height width source_fps", NUMBER),
        **common.BREAKPOINT,
    },
)

_TEXT_OPTIONS: Shape = {
    "verbosity": WORD,
    "format": {"type": WORD, "name": TOOL_NAME, "description": TEXT, "schema": OUTPUT_SCHEMA, "strict": NUMBER},
}
_REASONING_OPTIONS: Shape = {
    **each("context effort generate_summary mode summary", WORD),
    "experimental": {"persistent": {"deadline": common.DURATION}},
}

_ANY_ITEM: dict[str, Shape] = {
    **each("type role status phase execution", WORD),
    **each("id call_id approval_request_id container_id file_id video_id", ID),
    **each("name namespace", TOOL_NAME),
    "caller": {"type": WORD, "caller_id": ID},
    "content": Either(PROSE, PART),
    "output": Either(TEXT, PART),
    "arguments": Either(Embedded(CONTENT), CONTENT),
    **each("input code result reason queries server_label current_time deadline revised_prompt", TEXT),
    **each("action actions operation environment results outputs error frames modalities tools", CONTENT),
    **each("pending_safety_checks acknowledged_safety_checks", {"id": ID, "code": WORD, "message": TEXT}),
    **each("async approve max_output_length start_seconds end_seconds compression", NUMBER),
    **each("encrypted_content fingerprint", OPAQUE),
}
_TOOL_ENTRY: Shape = {"definition": TOOL, "reference": _REFERENCE}
ITEM = Tagged(
    {
        "reasoning": _ANY_ITEM | each("summary content", {"type": WORD, "text": REASONING}),
        **each("additional_tools tool_search_output", _ANY_ITEM | {"tools": TOOL}),
        "image_generation_call": _ANY_ITEM
        | {"result": OPAQUE, **each("background output_format quality", WORD), **each("size svg_usage", CONTENT)},
        "configuration_update": {
            "id": ID,
            "reasoning": _REASONING_OPTIONS,
            "text": _TEXT_OPTIONS,
            "tools": {**each("replace add", _TOOL_ENTRY), "remove": _REFERENCE},
        },
    },
    otherwise=_ANY_ITEM,
)

# What stands beside `instructions`, `tools` and `input`.
REQUEST: dict[str, Shape] = {
    **common.REQUEST,
    **each("background max_output_tokens max_tool_calls", NUMBER),
    "include": _DOTTED,
    "truncation": WORD,
    "previous_response_id": ID,
    "conversation": Either(ID, {"id": ID}),
    "reasoning": _REASONING_OPTIONS,
    "text": _TEXT_OPTIONS,
    "tool_choice": Either(WORD, _REFERENCE | {"tools": _REFERENCE}),
    "prompt": {"id": ID, "version": ID, "variables": Each(Either(CONTENT, PART))},
    "context_management": {"type": WORD, "compact_threshold": NUMBER},
    "background_options": {"completion_window": common.DURATION, "continuation_id": ID},
    "access_programs": {"cyber": WORD},
    "image": {"context_compression": WORD},
    "storage_routing": {"routing_key": ROUTING},
    # Codex's ids of the installation, the session and the turn, and in a repository its paths and remotes.
    "client_metadata": Each(IDENTIFIER, named={"x-codex-turn-metadata": Embedded(Each(IDENTIFIER))}),
}
