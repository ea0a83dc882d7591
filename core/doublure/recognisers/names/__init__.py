"""Names of machines, accounts, projects and people: by their shape, their key or their place in a line."""

from doublure.recognisers.names import companies, dotted, hostlike, keyed, listings, locators, positions

__all__ = ["BY_POSITION", "BY_SHAPE", "dotted", "keyed"]

BY_SHAPE = (companies.find, dotted.find, locators.find, hostlike.find)
BY_POSITION = (positions.find, listings.find)
