"""Bringing one session's objects to what its spec asks for, and reading how its pod fares."""
