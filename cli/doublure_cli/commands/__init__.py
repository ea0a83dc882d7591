"""One module for each group of commands. Each has an `app`, and imports what is heavy inside its commands."""
