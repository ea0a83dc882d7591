"""Tables that stay small and quick to load, however much a project has learnt.

A value costs over a kilobyte as Python objects, and each start would build them all again. So, every few thousand
entries, what the tables have gained is packed: compressed in blocks, with a hash of each key to find its block by.
The packs are derived from the journal, and can be made again from it at any time.
"""
