"""The encrypted store of one project: mappings, sent history, questions, answers and the access log."""

from doublure.store.store import Store

__all__ = ["Store"]
