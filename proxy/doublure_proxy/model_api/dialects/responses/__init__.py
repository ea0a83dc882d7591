"""OpenAI's Responses API: its own, on Azure, and as gateways serve it."""
