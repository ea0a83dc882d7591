"""Values already seen or learnt, and finding their parts again where no recogniser would.

A distinctive word is found wherever it stands. A dictionary word is found only inside an identifier, or
capitalised if it is someone's name, so that the plain word in prose and code stays.
"""
