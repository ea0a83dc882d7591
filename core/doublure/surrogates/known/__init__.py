"""Values already seen or learnt, and finding their words again where no recogniser would.

How far a word is looked for follows from the evidence for its value and from how rare the word is: see `terms.py`.
"""
