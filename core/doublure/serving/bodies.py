"""Reads a request's body for a service, within limits of size and time."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager

from doublure.base import memory
from doublure.base.errors import InputError

_BODY_SECONDS = 30


class TooSlowError(InputError):
    status = 408


class TooLargeError(InputError):
    status = 413


def within_limit(size: int, limit: int) -> int:
    if size > limit:
        raise TooLargeError(f"the body is over {limit} bytes: send it in several requests")
    return size


@asynccontextmanager
async def turn_for(size: int) -> AsyncIterator[None]:
    """Wait, before a large body is read, until the process has the memory to work on it."""
    with memory.claim(size if size > memory.LARGE else 0) as granted:
        if granted:
            await asyncio.wrap_future(granted)
        yield


async def read_body(chunks: AsyncIterable[bytes], limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in chunks:
                body += chunk
                within_limit(len(body), limit)
    except TimeoutError:
        raise TooSlowError(f"the body did not arrive within {_BODY_SECONDS} seconds") from None
    return bytes(body)
