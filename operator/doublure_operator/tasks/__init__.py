"""Runs DoublureTasks. The operator never enters a pod: orders go in by a mounted Secret, and the proxy reports back."""
