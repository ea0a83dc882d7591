"""The gateway: a CONNECT relay that is every session's one way out. It sees names and sizes, never clear text."""
