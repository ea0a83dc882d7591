"""What is protocol in a Chat Completions request, and which values it may hold. Everything else is content."""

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
    TEXT,
    TOOL_NAME,
    WORD,
)
from doublure_proxy.model_api.shapes import Each, Either, Embedded, Screened, Shape, each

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
MESSAGE: dict[str, Shape] = {
    "role": WORD,
    "name": IDENTIFIER,
    "content": Either(PROSE, _PART),
    "refusal": TEXT,
    "audio": {"id": ID},
    "function_call": _CALL,
    "tool_call_id": ID,
    "tool_calls": {
        "id": ID,
        "type": WORD,
        "index": NUMBER,
        **each("function custom", _CALL),
        "extra_content": {"google": {"thought_signature": OPAQUE}},
    },
    # Where vLLM, Ollama, LiteLLM and OpenRouter put reasoning.
    **each("reasoning_content reasoning", REASONING),
    **each(
        "thinking_blocks reasoning_details",
        {"id": ID, "index": NUMBER, **each("thinking text summary", REASONING), **each("signature data", OPAQUE)},
    ),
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
