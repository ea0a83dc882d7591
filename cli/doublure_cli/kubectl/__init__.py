"""The `kubectl doublure` plugin: a thin layer over the kubectl program."""
