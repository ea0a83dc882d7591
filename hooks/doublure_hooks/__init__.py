"""The PreToolUse guard and the aggregating tool broker."""
