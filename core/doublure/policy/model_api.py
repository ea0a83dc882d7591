"""What a request to the model may hold."""

from typing import Annotated, Literal

from pydantic import Field

from doublure.policy.base import Section


class ModelApi(Section):
    """What a request to the model may hold. Whatever is let through here passes unread, and is counted."""

    images: Literal["notice", "pass"] = "notice"
    """`notice` sends a notice in place of each image."""
    pdfs: Literal["text", "notice", "pass"] = "text"
    """`text` sends a PDF's text, masked."""
    url_sources: bool = False
    """Whether the provider may fetch an image or a document by its URL, which is masked like any other."""
    server_tools: tuple[Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)], ...] = ()
    """Tools that the provider may run itself, by type, with or without its date: `web_search`."""
    mcp_servers: tuple[Annotated[str, Field(pattern=r"^https://", max_length=1024)], ...] = ()
    """URLs of MCP servers that the provider may connect to. It is given each one's URL and token."""
    daily_tokens: Annotated[int, Field(ge=0)] | None = None
    """The tokens in and out, cached ones aside, that a project may use in a day (UTC). Past them it is refused."""
