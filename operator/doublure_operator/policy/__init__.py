"""Which policy a session is given, and whose decision that was. Pure."""
