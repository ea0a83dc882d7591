"""What is protocol in a request, and which values it may hold. Everything else is content.

Paths are anchored at the root: a tool's input is content even if it has a key called `type`. No signed block is
listed, so none is exempt for what it calls itself; `parts` passes those that the provider is known to have written.
"""

import re

from doublure_proxy.model_api.dialects.messages.attachments import screen
from doublure_proxy.model_api.forms import (
    CONTENT,
    ID,
    IDENTIFIER,
    INPUT_SCHEMA,
    NUMBER,
    OPAQUE,
    OUTPUT_SCHEMA,
    PROSE,
    ROUTING,
    SDK_HEADERS,
    TEXT,
    TOOL_NAME,
    VERSION,
    WORD,
)
from doublure_proxy.model_api.shapes import As, Each, Either, Leaf, Screened, Shape, Tagged, each, one_of

_API_VERSION = re.compile(r"(?:bedrock-|vertex-)?[0-9]{4}-[0-9]{2}-[0-9]{2}")
_BETAS = re.compile(r"(?:[a-z0-9-]{1,64}-[0-9]{4}-?[0-9]{2}-?[0-9]{2}(?:, ?|$))+")
_CACHE: Shape = {"type": one_of("ephemeral"), "ttl": one_of("5m 1h"), "scope": WORD}
CACHE_MARK: dict[str, Shape] = {"cache_control": _CACHE}

_ENABLED: Shape = each("enabled defer_loading", NUMBER)
TOOL: dict[str, Shape] = {
    "name": TOOL_NAME,
    "input_schema": INPUT_SCHEMA,
    "model": ROUTING,
    "configs": Each(_ENABLED, TOOL_NAME),
    "caching": _CACHE,
    "url_sources": Each({"type": WORD, "tools": {"type": WORD, "name": TOOL_NAME}}),
    **each("type allowed_callers response_inclusion", WORD),
    **each("description mcp_server_name allowed_domains blocked_domains", TEXT),
    **each("input_examples user_location", CONTENT),
    **each("citations default_config", _ENABLED),
    **each("defer_loading strict eager_input_streaming max_uses max_tokens max_content_tokens max_characters", NUMBER),
    **each("display_height_px display_width_px display_number enable_zoom use_cache max_wait_seconds", NUMBER),
    **CACHE_MARK,
}
TOOL["tools"] = TOOL

_CITATION: Shape = {
    "type": WORD,
    "file_id": ID,
    "encrypted_index": OPAQUE,
    **each("cited_text document_title title url source", TEXT),
    **each("document_index search_result_index start_char_index end_char_index", NUMBER),
    **each("start_page_number end_page_number start_block_index end_block_index", NUMBER),
}

_BLOCKS: dict[str, Shape] = {}
_CALLER: Shape = {"type": WORD, "tool_id": ID}
# The results of the provider's own tools, and any block that is new.
_OTHER: dict[str, Shape] = {"caller": _CALLER}
BLOCK = Screened(screen, Tagged(_BLOCKS, otherwise=_OTHER))
_OTHER |= {
    **each("type error_code stop_reason file_type", WORD),
    **each("id tool_use_id file_id", ID),
    **each("encrypted_content encrypted_stdout", OPAQUE),
    **each("content tool_references", BLOCK),
    **each("text title url page_age retrieved_at stdout stderr error_message lines", TEXT),
    **each("return_code num_lines start_line total_lines is_file_update", NUMBER),
    **each("new_lines new_start old_lines old_start", NUMBER),
}
_SOURCE = Tagged(
    {
        "text": {"media_type": one_of("text/plain"), "data": TEXT},
        "content": {"content": BLOCK},
        "url": {"url": TEXT},
        "file": {"file_id": ID},
        "base64": {"media_type": one_of("image/jpeg image/png image/gif image/webp application/pdf"), "data": TEXT},
    },
    otherwise=CONTENT,
)
_CALL: Shape = {
    "id": ID,
    "input": CONTENT,
    "caller": _CALLER,
    "server_name": TEXT,
    **each("name toolset_name", TOOL_NAME),
}
_RESULT: Shape = {"tool_use_id": ID, "content": BLOCK, "is_error": NUMBER, "status": WORD, "toolset_name": TOOL_NAME}
_TOOL_CHANGE: Shape = {"tool": {"type": WORD, "name": TOOL_NAME, "server_name": TEXT, "definition": TOOL}}
_BLOCKS |= {
    "text": {"text": PROSE, "citations": _CITATION},
    "image": {"source": _SOURCE, "transformations": {"oversized_image": WORD}},
    "document": {"source": _SOURCE, "title": TEXT, "context": TEXT, "citations": _ENABLED},
    "search_result": {"content": BLOCK, "source": TEXT, "title": TEXT, "citations": _ENABLED},
    "tool_reference": {"tool_name": TOOL_NAME},
    "browser_state": each("tabs state_changes", CONTENT),
    "mcp_tool_listing": {"mcp_server_name": TEXT, "tools": TOOL},
    "fallback": {**each("from to", {"model": ROUTING}), "trigger": each("type category", WORD)},
    **each("tool_use server_tool_use mcp_tool_use", _CALL),
    **each("tool_result mcp_tool_result", _RESULT),
    **each("tool_addition tool_removal", _TOOL_CHANGE),
}

_AMOUNT: Shape = {"type": WORD, "value": NUMBER}
_THINKING: Shape = {
    **each("type display", WORD),
    "budget_tokens": NUMBER,
    "block_binding": {"prefix_mismatch_behavior": WORD},
}
_OUTPUT_FORMAT: Shape = {"type": WORD, "schema": OUTPUT_SCHEMA}
_OUTPUT: Shape = {
    "effort": WORD,
    "format": _OUTPUT_FORMAT,
    "task_budget": {"type": WORD, "total": NUMBER, "remaining": NUMBER},
}
_SAMPLING: dict[str, Shape] = {
    "model": ROUTING,
    "max_tokens": NUMBER,
    "speed": WORD,
    "thinking": _THINKING,
    "output_config": _OUTPUT,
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
MESSAGE: dict[str, Shape] = {"output_config": _OUTPUT, "clear_at": WORD}

# What stands beside `system`, `tools` and `messages`.
REQUEST: dict[str, Shape] = {
    **_SAMPLING,
    **each("temperature top_k top_p stream server_timeout_minutes", NUMBER),
    **each("service_tier inference_geo", WORD),
    **each("user_profile_id workspace_id", ROUTING),
    "anthropic_version": _API_VERSION,
    "anthropic_beta": _BETAS,
    "stop_sequences": TEXT,
    "metadata": {"user_id": IDENTIFIER},
    "output_format": _OUTPUT_FORMAT,
    "tool_choice": {"type": WORD, "name": TOOL_NAME, "disable_parallel_tool_use": NUMBER},
    "fallbacks": Either(WORD, _SAMPLING),
    "fallback_credit_token": Either(OPAQUE, {"token": OPAQUE, "mode": WORD}),
    "resumption": {"type": WORD, "token": OPAQUE},
    "billing_policy": each("type bill_to", WORD),
    "compaction": {"type": WORD, "instructions": TEXT},
    "safeguards": _SAFEGUARDS,
    "container": Either(ID, {"id": ID, "skills": {"type": WORD, **each("skill_id version", ROUTING)}}),
    **each("diagnostics thread", {"type": WORD, "previous_message_id": ID}),
    "mcp_servers": {
        "type": WORD,
        "name": TEXT,
        "tool_configuration": {"enabled": NUMBER, "allowed_tools": TOOL_NAME},
        **each("url authorization_token", Leaf.GRANTED),
    },
    "context_management": {
        "edits": {
            "type": WORD,
            "instructions": TEXT,
            "pause_after_compaction": NUMBER,
            **each("keep trigger clear_at_least", _AMOUNT),
            **each("exclude_tools clear_tool_inputs", TOOL_NAME),
        }
    },
    **CACHE_MARK,
}

HEADERS: dict[str, Shape] = {
    **SDK_HEADERS,
    "anthropic-version": _API_VERSION,
    "anthropic-beta": _BETAS,
    **each("anthropic-dangerous-direct-browser-access x-app", WORD),
    **each("anthropic-workspace-id anthropic-user-profile-id x-goog-user-project", ROUTING),
    # Without these, a guardrail that the installer set would silently be off.
    **each("x-amzn-bedrock-guardrailidentifier x-amzn-bedrock-guardrailversion", ROUTING),
    **each("x-amzn-bedrock-service-tier x-amzn-bedrock-performanceconfig-latency", WORD),
    **each("x-claude-code-session-id x-claude-code-agent-id x-claude-code-parent-agent-id", IDENTIFIER),
}
QUERY: dict[str, Shape] = {"beta": WORD, "limit": VERSION, **each("after_id before_id", ROUTING)}
