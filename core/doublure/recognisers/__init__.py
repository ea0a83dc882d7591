"""Finds values by their shape, their key and their position. A recogniser reports what it finds, and decides nothing.

Each is a pure function of a text's `View` or of its classified fields, and is linear in time.
"""
