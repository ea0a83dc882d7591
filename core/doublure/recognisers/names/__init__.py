"""Names of machines, accounts, projects and people: by their shape, their key or their place in a line."""

from doublure.recognisers.names import dotted, hostlike, keyed, listings, locators, positions

FINDERS = (dotted.find, locators.find, positions.find, keyed.find, listings.find, hostlike.find)
