"""The leak audit: it challenges the claim that some output is masked, whichever pipeline made it."""
