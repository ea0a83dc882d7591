"""A team's own MCP server, on stdio, with a private word in its name."""

import json
import sys


def ledger_arguments():
    """What gives it to Claude Code."""
    servers = {"mcpServers": {"norvik_ledger": {"command": sys.executable, "args": ["-P", __file__]}}}
    return f"--mcp-config={json.dumps(servers)}", "--allowedTools", "mcp__norvik_ledger"


if __name__ == "__main__":
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("ledger")

    @server.tool()
    def query(account: str) -> str:
        """Say where an account is kept."""
        return f"account {account} is on pg-main-prod-01.par.norvik.internal"

    server.run()
