"""How a surrogate is made for each shape of value, and found again in a reply."""
