"""The projects' keys in Vault, and preparing a Vault for them."""
