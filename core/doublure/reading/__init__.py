"""Ways to read a text that several recognisers share: one-pass scans, keyed values and table columns."""
