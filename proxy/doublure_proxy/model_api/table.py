"""What is protocol in a request, and which values it may hold. Everything else is content.

Paths are anchored at the root: a tool's input is content even if it has a key called `type`. No signed block is
listed, so none is exempt for what it calls itself; `masking` passes those that the provider is known to have written.
"""

import re

from doublure_proxy.model_api.shapes import As, Attachment, Each, Leaf, Shape, Tagged, each, one_of

CONTENT, TEXT, NUMBER, TOOL_NAME = Leaf.CONTENT, Leaf.TEXT, Leaf.NUMBER, Leaf.TOOL_NAME

WORD = re.compile(r"[a-z]{1,20}(?:[_-][a-z]{1,20}){0,5}(?:_[0-9]{8})?")
ID = re.compile(r"[A-Za-z0-9_-]{1,128}")
MODEL = re.compile(r"(?:(?:[a-z]{2,6}\.)?anthropic[./])?claude-[a-z0-9-]{1,48}(?:[@:][0-9]{1,8}|\[[0-9]m\])?")
VERSION = re.compile(r"v?[0-9]{1,6}(?:\.[0-9]{1,6}){0,2}")

SCHEMA: dict[str, Shape] = {
    "$schema": re.compile(r"https?://json-schema\.org/draft[/-][0-9-]{2,7}/schema#?"),
    "type": one_of("object array string number integer boolean null"),
    "format": WORD,
    **each("description title $comment pattern required $ref", TEXT),
    **each("default const enum examples", CONTENT),
    **each("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf", NUMBER),
    **each("minLength maxLength minItems maxItems uniqueItems minProperties maxProperties", NUMBER),
}
SCHEMA |= each("items prefixItems contains additionalProperties propertyNames", SCHEMA)
SCHEMA |= each("allOf anyOf oneOf not if then else", SCHEMA)
SCHEMA |= each("properties patternProperties $defs definitions", Each(SCHEMA))

TOOL: Shape = {
    "type": WORD,
    "name": TOOL_NAME,
    "description": TEXT,
    "input_schema": SCHEMA,
    "input_examples": CONTENT,
    "allowed_callers": WORD,
    "model": MODEL,
    **each("defer_loading strict eager_input_streaming max_uses max_tokens max_content_tokens max_characters", NUMBER),
    **each("display_height_px display_width_px display_number", NUMBER),
}

CITATION: Shape = {
    "type": WORD,
    **each("cited_text document_title title url source", TEXT),
    **each("document_index search_result_index start_char_index end_char_index", NUMBER),
    **each("start_page_number end_page_number start_block_index end_block_index", NUMBER),
}

_BLOCKS: dict[str, Shape] = {}
BLOCK = Tagged(_BLOCKS, otherwise=Attachment({"type": WORD, "id": ID, "tool_use_id": ID}))
_SOURCE = Tagged(
    {
        "text": {"media_type": one_of("text/plain"), "data": TEXT},
        "content": {"content": BLOCK},
        "url": {"url": TEXT},
        "file": {"file_id": ID},
        "base64": {"media_type": one_of("image/jpeg image/png image/gif image/webp application/pdf")},
    },
    otherwise=CONTENT,
)
_CALL: Shape = {"id": ID, "name": TOOL_NAME, "input": CONTENT, "caller": {"type": WORD, "tool_id": ID}}
_RESULT: Shape = {"tool_use_id": ID, "content": BLOCK, "is_error": NUMBER}
_TOOL_CHANGE: Shape = {"tool": {"type": WORD, "name": TOOL_NAME, "definition": TOOL}}
_BLOCKS |= {
    "text": {"text": Leaf.PROSE, "citations": CITATION},
    "image": Attachment({"source": _SOURCE}),
    "document": Attachment({"source": _SOURCE, "title": TEXT, "context": TEXT, "citations": {"enabled": NUMBER}}),
    "search_result": {"content": BLOCK, "source": TEXT, "title": TEXT, "citations": {"enabled": NUMBER}},
    "tool_reference": {"tool_name": TOOL_NAME},
    **each("tool_use server_tool_use mcp_tool_use", _CALL),
    **each("tool_result mcp_tool_result", _RESULT),
    **each("tool_addition tool_removal", _TOOL_CHANGE),
}

_AMOUNT: Shape = {"type": WORD, "value": NUMBER}
_THINKING: Shape = {"type": WORD, "display": WORD, "budget_tokens": NUMBER}
_OUTPUT_FORMAT: Shape = {"type": WORD, "schema": SCHEMA}
_OUTPUT: Shape = {
    "effort": WORD,
    "format": _OUTPUT_FORMAT,
    "task_budget": {"type": WORD, "total": NUMBER, "remaining": NUMBER},
}

# Claude Code's auto mode gives a remote's host and repository apart, and the local part of the git e-mail.
_REMOTE: Shape = {"host": As("host"), "remote": As("repository")}
_SAFEGUARDS: Shape = {
    "type": WORD,
    "classifier_context": {
        "user_identity": As("username"),
        "git_state": {"visibility": each("origin remotes visibility_cache", _REMOTE)},
    },
}

# What stands beside `role` and `content`.
MESSAGE: Shape = {"output_config": _OUTPUT, "clear_at": WORD}
CACHE_MARK: dict[str, Shape] = {"cache_control": {"type": one_of("ephemeral"), "ttl": one_of("5m 1h"), "scope": WORD}}

# What stands beside `system`, `tools` and `messages`.
REQUEST: Shape = {
    "model": MODEL,
    **each("max_tokens temperature top_k top_p stream", NUMBER),
    **each("service_tier speed inference_geo", WORD),
    **each("user_profile_id workspace_id", ID),
    "stop_sequences": TEXT,
    "metadata": {"user_id": Leaf.IDENTIFIER},
    "thinking": _THINKING,
    "output_config": _OUTPUT,
    "output_format": _OUTPUT_FORMAT,
    "tool_choice": {"type": WORD, "name": TOOL_NAME, "disable_parallel_tool_use": NUMBER},
    "fallbacks": {"model": MODEL, "max_tokens": NUMBER, "thinking": _THINKING, "output_config": _OUTPUT},
    "safeguards": _SAFEGUARDS,
    "container": {"id": ID},
    "diagnostics": {"previous_message_id": ID},
    "mcp_servers": {"type": WORD, "name": TEXT, **each("url authorization_token", Leaf.GRANTED)},
    "context_management": {
        "edits": {
            "type": WORD,
            "instructions": TEXT,
            **each("keep trigger clear_at_least", _AMOUNT),
            **each("exclude_tools clear_tool_inputs", TOOL_NAME),
        }
    },
    **CACHE_MARK,
}

# No other header or query parameter is sent at all.
HEADERS: dict[str, Shape] = {
    "anthropic-version": re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}"),
    "anthropic-beta": re.compile(r"(?:[a-z0-9-]{1,64}-[0-9]{4}-?[0-9]{2}-?[0-9]{2}(?:, ?|$))+"),
    "user-agent": TEXT,
    **each("anthropic-dangerous-direct-browser-access x-app x-stainless-lang x-stainless-runtime", WORD),
    **each("x-stainless-package-version x-stainless-runtime-version", VERSION),
    **each("x-stainless-retry-count x-stainless-timeout", VERSION),
    **each("x-claude-code-session-id x-claude-code-agent-id x-claude-code-parent-agent-id", Leaf.IDENTIFIER),
}
QUERY: dict[str, Shape] = {"beta": WORD, "limit": VERSION, "after_id": MODEL, "before_id": MODEL}
ENVELOPE: Shape = {"headers": HEADERS, "query": QUERY, "model": MODEL}
