"""A third party's MCP server, built on the `mcp` SDK, with a record of every request."""

from contextlib import asynccontextmanager, contextmanager
from email.message import Message
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import Field

from doublure_proxy.listening import in_background, serving
from tests.support.sites import Seen, Site


@contextmanager
def running_mcp(certificate=(None, None)):
    """Streamable HTTP at `/mcp` and the older SSE at `/sse`. Its one tool is `lookup(host)`."""
    server, site = MCPServer("inventory", log_level="ERROR"), Site(None)

    @server.tool()
    def lookup(host: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Route"})]) -> str:
        """Say whether a host is healthy."""
        return f"{host} is healthy"

    any_host = TransportSecuritySettings(enable_dns_rebinding_protection=False)
    streamable, older = (
        server.streamable_http_app(transport_security=any_host),
        server.sse_app(transport_security=any_host),
    )

    async def app(scope, receive, send):
        headers = Message()
        for name, value in scope["headers"]:
            headers[name.decode()] = value.decode(errors="replace")
        target = (scope["raw_path"] + b"?" + scope["query_string"]).decode().removesuffix("?")
        site.record.append(seen := Seen(scope["method"], target, headers, bytearray()))

        async def recording():
            message = await receive()
            seen.body.extend(message.get("body", b""))
            return message

        await (streamable if scope["path"] == "/mcp" else older)(scope, recording, send)

    @asynccontextmanager
    async def service():
        options = {"ssl_certfile": certificate[0], "ssl_keyfile": certificate[1], "timeout_graceful_shutdown": 1}
        async with server.session_manager.run(), serving(app, "127.0.0.1:0", **options) as url:
            yield url

    with in_background(service()) as url:
        site.port = int(url.rpartition(":")[2])
        yield site
