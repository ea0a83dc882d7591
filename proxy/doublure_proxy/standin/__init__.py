"""A stand-in for the model provider: it speaks the Messages API, follows a script, and records all that it gets."""
