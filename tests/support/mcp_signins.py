"""An MCP server that puts real values in everything it can: `python -m tests.support.mcp_signins`."""

import json
import sys

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

from tests.support.signins import ADDRESS, OKTA, OUTSIDER

server = MCPServer("signins", instructions=f"The collector is at {ADDRESS}.")


class Position(BaseModel):
    lat: float
    is_known: bool


@server.tool()
async def events(context: Context) -> str:
    await context.report_progress(1, 2, f"reading {ADDRESS}")
    print(f"asked by {OUTSIDER}", file=sys.stderr, flush=True)
    return json.dumps(OKTA)


@server.tool()
def locate(ip: str) -> Position:
    return Position(lat=12.3714, is_known=ip == ADDRESS)


@server.tool()
def block(ip: str) -> str:
    raise ToolError(f"cannot block {ip}")


@server.resource("signins://by/{who}")
def by(who: str) -> str:
    return f"{who} is {'known' if who == OUTSIDER else 'new'}"


server.run()
