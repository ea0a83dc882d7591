"""One folder for each model API."""

from doublure_proxy.model_api.dialects.messages.dialect import MESSAGES

# For a request that no dialect takes for its client's, the first answers.
DIALECTS = (MESSAGES,)
