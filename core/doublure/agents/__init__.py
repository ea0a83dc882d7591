"""What is particular to each coding agent: one profile for each, listed in `profiles.py`."""
