"""One reading of a text: its fields, with their keys, their quoting and what stands above and beside them.

It knows syntax and no class. It works on fragments, diffs and numbered lines, which a parser would refuse.
"""
