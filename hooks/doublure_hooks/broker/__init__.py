"""MCP tools that aggregate before the model sees anything, since even a masked dump shows the shape of a team."""
