"""The annotations by which a session's policy file says whose decision it is."""

CHANGED_BY = "doublure.dev/changed-by"
"""Who last edited the DoublurePolicy."""
CHOSEN_BY = "doublure.dev/chosen-by"
"""Who named it in the session."""
