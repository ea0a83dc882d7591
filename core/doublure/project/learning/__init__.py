"""Reads candidates for the inventory from what a project already has. Nothing here touches a store or a key."""
