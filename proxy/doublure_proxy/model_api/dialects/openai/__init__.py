"""What OpenAI's two APIs, Responses and Chat Completions, have in common."""
