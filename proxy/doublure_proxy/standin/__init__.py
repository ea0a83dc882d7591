"""A stand-in for the model providers: it speaks each API, follows a script, and records all that it gets."""
