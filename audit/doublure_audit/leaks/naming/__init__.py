"""Whether what the name model found is a person, a place or a thing.

Masking need not ask: to hide a brand costs it nothing. To block on one costs the audit its use.
`sense` decides, from what the word is (`standing`) and what its sentence does with it (`usage`).
"""
