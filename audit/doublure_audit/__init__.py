"""The leak audit and the privacy report."""
