"""What is protocol in a Gemini request, and which values it may hold. Everything else is content."""

import re

from doublure_proxy.model_api.dialects.gemini.attachments import screen
from doublure_proxy.model_api.dialects.gemini.spelling import either_case
from doublure_proxy.model_api.forms import (
    CONTENT,
    ID,
    INPUT_SCHEMA,
    NUMBER,
    OPAQUE,
    OUTPUT_SCHEMA,
    PROSE,
    ROUTING,
    TEXT,
    TOOL_NAME,
    VERSION,
    WORD,
)
from doublure_proxy.model_api.shapes import Each, Issued, Leaf, Screened, Shape, each

_ENUM = re.compile(r"[A-Za-z]{1,20}(?:_[A-Za-z]{1,20}){0,6}")
_MEDIA_TYPE = re.compile(r"(?:application|audio|image|text|video)/[a-z0-9.+-]{1,80}")
# Google's own word for a call whose signature is missing, with which the request is still served.
_SIGNATURE = Issued("skip_thought_signature_validator")

_MEDIA = either_case(
    {
        "inlineData": either_case({"mimeType": _MEDIA_TYPE, **each("data displayName", TEXT)}),
        "fileData": either_case({"mimeType": _MEDIA_TYPE, **each("fileUri displayName", TEXT)}),
        "mediaProcessing": _ENUM,
        **each("mediaResolution videoMetadata documentMetadata spreadsheetMetadata audioMetadata", CONTENT),
    }
)
_CALL = either_case(
    {
        "id": ID,
        **each("name toolName", TOOL_NAME),
        **each("args response partialArgs", CONTENT),
        **each("scheduling toolType", _ENUM),
        "willContinue": NUMBER,
        "parts": _MEDIA,
    }
)
PART = Screened(
    screen,
    _MEDIA
    | either_case(
        {
            "text": PROSE,
            "thought": NUMBER,
            "thoughtSignature": _SIGNATURE,
            **each("functionCall functionResponse toolCall toolResponse", _CALL),
            "executableCode": {"id": ID, "language": _ENUM, "code": TEXT},
            "codeExecutionResult": {"id": ID, "outcome": _ENUM, "output": TEXT},
            **each("partMetadata audioTranscription speechMetadata imageMetadata", CONTENT),
        }
    ),
)

_DECLARATION = either_case(
    {
        "name": TOOL_NAME,
        "description": TEXT,
        "behavior": _ENUM,
        **each("parameters parametersJsonSchema", INPUT_SCHEMA),
        **each("response responseJsonSchema", OUTPUT_SCHEMA),
    }
)
_TRANSPORT = either_case(
    {"url": Leaf.GRANTED, "headers": Each(Leaf.GRANTED), **each("timeout sseReadTimeout terminateOnClose", CONTENT)}
)
SERVER_TOOLS = (
    "googleSearch googleSearchRetrieval urlContext codeExecution fileSearch googleMaps retrieval enterpriseWebSearch "
    "parallelAiSearch exaAiSearch"
)
TOOL = either_case(
    {
        "functionDeclarations": _DECLARATION,
        "mcpServers": either_case({"name": TEXT, "streamableHttpTransport": _TRANSPORT}),
        **each(f"computerUse {SERVER_TOOLS}", CONTENT),
    }
)

_GENERATION = either_case(
    {
        **each("candidateCount maxOutputTokens temperature topK topP seed frequencyPenalty presencePenalty", NUMBER),
        **each("logprobs responseLogprobs audioTimestamp enableAffectiveDialog enableEnhancedCivicAnswers", NUMBER),
        **each("mediaResolution responseModalities", _ENUM),
        **each("responseSchema responseJsonSchema", OUTPUT_SCHEMA),
        "responseMimeType": _MEDIA_TYPE,
        "stopSequences": TEXT,
        "thinkingConfig": either_case({"thinkingLevel": _ENUM, **each("includeThoughts thinkingBudget", NUMBER)}),
        **each("modelSelectionConfig routingConfig speechConfig imageConfig responseFormat", CONTENT),
        **each("translationConfig audioTranscriptionConfig", CONTENT),
    }
)
_CALLING = either_case({"mode": _ENUM, "allowedFunctionNames": TOOL_NAME, "streamFunctionCallArguments": NUMBER})

# What stands beside `systemInstruction`, `tools` and `contents`.
REQUEST = either_case(
    {
        **each("model cachedContent", ROUTING),
        "generationConfig": _GENERATION,
        "toolConfig": either_case(
            {"functionCallingConfig": _CALLING, "retrievalConfig": CONTENT, "includeServerSideToolInvocations": NUMBER}
        ),
        "safetySettings": each("category method threshold", _ENUM),
        "modelArmorConfig": either_case(each("promptTemplateName responseTemplateName", ROUTING)),
        "continuationToken": OPAQUE,
        "serviceTier": _ENUM,
        "store": NUMBER,
        **each("labels cacheControl outputConfig", CONTENT),
    }
)

HEADERS: dict[str, Shape] = {
    **each("user-agent x-goog-api-client", TEXT),
    "x-goog-user-project": ROUTING,
    "x-server-timeout": VERSION,
    **each("x-vertex-ai-llm-request-type x-vertex-ai-llm-shared-request-type", WORD),
}
QUERY: dict[str, Shape] = {"alt": WORD, "pageSize": VERSION, "pageToken": OPAQUE}
