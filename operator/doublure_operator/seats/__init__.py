"""The scripts that give each person and each task a place of their own in the agent's container."""
