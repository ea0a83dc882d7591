"""Reads a shell command: which programs it runs, which files they open, and where they connect."""
