"""What is protocol in a Chat Completions request, and which values it may hold. Everything else is content."""

from doublure_proxy.model_api.dialects.openai import common
from doublure_proxy.model_api.dialects.openai.attachments import screen
from doublure_proxy.model_api.forms import (
    CONTENT,
    ID,
    INPUT_SCHEMA,
    NUMBER,
    OPAQUE,
    OUTPUT_SCHEMA,
    PROSE,
    REASONING,
    TEXT,
    TOOL_NAME,
    WORD,
)
from doublure_proxy.model_api.shapes import As, Each, Either, Embedded, Issued, Leaf, Screened, Shape, each

_FUNCTION: Shape = {"name": TOOL_NAME, "description": TEXT, "parameters": INPUT_SCHEMA, "strict": NUMBER}
_GRAMMAR: Shape = {"type": WORD, "grammar": {"definition": TEXT, "syntax": WORD}}
TOOL: Shape = {
    "type": WORD,
    "function": _FUNCTION,
    "custom": {"name": TOOL_NAME, "description": TEXT, "format": _GRAMMAR},
}

_PART = Screened(
    screen("text"),
    {
        "type": WORD,
        "text": PROSE,
        "refusal": TEXT,
        "image_url": {"url": TEXT, "detail": WORD},
        "file": {"file_id": ID, **each("file_data filename", TEXT)},
        "input_audio": CONTENT,
        **common.BREAKPOINT,
    },
)
_CALL: Shape = {"name": TOOL_NAME, "arguments": Either(Embedded(CONTENT), CONTENT), "input": TEXT}
# LiteLLM packs a signature into a call's id.
_CALL_ID = Issued(usual=ID)
# Where vLLM, Ollama, LiteLLM, OpenRouter and Copilot put reasoning.
_THOUGHTS: dict[str, Shape] = {
    **each("reasoning_content reasoning reasoning_text", REASONING),
    **each("reasoning_opaque thought_signature thought_signatures", OPAQUE),
    **each(
        "thinking_blocks reasoning_details",
        {"id": ID, "index": NUMBER, **each("thinking text summary", REASONING), **each("signature data", OPAQUE)},
    ),
}
_OF_A_GATEWAY: dict[str, Shape] = {"extra_content": {"google": _THOUGHTS}, "provider_specific_fields": _THOUGHTS}
MESSAGE: dict[str, Shape] = {
    "role": WORD,
    "name": As("username", Leaf.PARAMETER),
    "content": Either(PROSE, _PART),
    "refusal": TEXT,
    "audio": {"id": ID},
    "function_call": _CALL,
    "tool_call_id": _CALL_ID,
    "tool_calls": {"id": _CALL_ID, "type": WORD, "index": NUMBER, **each("function custom", _CALL), **_OF_A_GATEWAY},
    **_THOUGHTS,
    **_OF_A_GATEWAY,
}
RESULT: Shape = MESSAGE | {"name": TOOL_NAME}

_CHOICE: dict[str, Shape] = {"type": WORD, **each("function custom", {"name": TOOL_NAME})}

# What stands beside `tools` and `messages`.
REQUEST: dict[str, Shape] = {
    **common.REQUEST,
    **each("frequency_penalty presence_penalty logprobs max_completion_tokens max_tokens n seed top_k", NUMBER),
    **each("modalities reasoning_effort verbosity", WORD),
    "logit_bias": Each(NUMBER),
    "stop": TEXT,
    "audio": {"format": ID, "voice": Either(ID, {"id": ID})},
    "functions": _FUNCTION,
    "function_call": Either(WORD, {"name": TOOL_NAME}),
    "tool_choice": Either(WORD, _CHOICE | {"allowed_tools": {"mode": WORD, "tools": _CHOICE}}),
    "prediction": {"type": WORD, "content": Either(TEXT, _PART)},
    "response_format": {
        "type": WORD,
        "json_schema": {"name": TOOL_NAME, "description": TEXT, "schema": OUTPUT_SCHEMA, "strict": NUMBER},
    },
    "web_search_options": {"search_context_size": WORD, "user_location": CONTENT},
}
