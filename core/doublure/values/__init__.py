"""The classes of value, and the ways in which their values are written."""
