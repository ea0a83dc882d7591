"""Names of machines, accounts, projects and people: by their shape, their key or their place in a line."""

from doublure.recognisers.names import dotted, hostlike, keyed, listings, locators, positions

__all__ = ["BY_FORM", "dotted", "keyed"]

BY_FORM = (dotted.find, locators.find, positions.find, listings.find, hostlike.find)
