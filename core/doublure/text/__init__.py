"""Texts, ranges in them, and fast searches within a limit. Nothing here knows a syntax or a policy."""
