"""OpenAI's Chat Completions API, which LiteLLM, vLLM and Ollama also serve."""
