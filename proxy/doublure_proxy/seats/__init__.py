"""Tells, in a pod that several people and tasks share, whose process made a connection."""
