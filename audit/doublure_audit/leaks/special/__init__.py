"""The special categories, where a note tells them in words: health, genes, creed, origin, politics, union and sex life.

`mentions` finds the terms and wordings, `subjects` tells whether one is about a person, and `statements` joins the two.
"""
