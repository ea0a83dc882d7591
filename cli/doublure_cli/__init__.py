"""The `doublure` and `kubectl-doublure` commands."""
