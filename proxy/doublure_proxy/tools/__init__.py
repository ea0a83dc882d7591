"""Wraps a stdio MCP server, so that its tools take and return labels."""
