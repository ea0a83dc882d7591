"""From spans to masked text and back, with no I/O."""
