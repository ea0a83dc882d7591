"""An ordinary MCP server over a file of events. It knows nothing of Doublure: `python tools.py EVENTS`."""

import json
import sys
from pathlib import Path

from mcp.server.mcpserver import MCPServer

EVENTS = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
server = MCPServer("sign-ins", log_level="WARNING")


@server.tool()
def open_alerts() -> str:
    """The alerts that wait for triage."""
    return json.dumps(EVENTS["alerts"])


@server.tool()
def sign_ins(account: str) -> str:
    """An account's sign-ins, oldest first, from the identity provider's System Log."""
    return json.dumps([event for event in EVENTS["okta"] if event["actor"]["alternateId"] == account])


@server.tool()
def activity(ip: str) -> str:
    """All that the SIEM has seen from one address."""
    return json.dumps([event for event in EVENTS["siem"] if event["source"]["ip"] == ip])


server.run()
