"""One folder for each model API."""

from doublure_proxy.model_api.dialects.chat.dialect import CHAT
from doublure_proxy.model_api.dialects.gemini.dialect import GEMINI
from doublure_proxy.model_api.dialects.messages.dialect import BEDROCK, MESSAGES
from doublure_proxy.model_api.dialects.responses.dialect import RESPONSES

# For a request that no dialect takes for its client's, the first answers.
DIALECTS = (MESSAGES, BEDROCK, GEMINI, RESPONSES, CHAT)
