"""Reads the provider's answer, whole or as a stream, and hands it to the dialect's restorer on a thread."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

import httpx
from anyio import to_thread

from doublure.base.errors import DoublureError, InputError
from doublure_proxy.eventstream import Event, EventReader
from doublure_proxy.model_api import wire
from doublure_proxy.model_api.dialect import Dialect
from doublure_proxy.model_api.errors import ProviderError
from doublure_proxy.model_api.restoring import Restorer
from doublure_proxy.model_api.upstream import failure

# A client gives up on a silent stream, and a long tool call is held until it is whole.
_PING_SECONDS = 5


class Framing(NamedTuple):
    read: Callable[[bytes], list[Event]]
    write: Callable[[Event], bytes]


def framing_of(content_type: str) -> Framing | None:
    """None for an answer that is not a stream."""
    if content_type.startswith("text/event-stream"):
        return Framing(EventReader().feed, Event.encode)
    if content_type.startswith("application/vnd.amazon.eventstream"):
        # botocore is slow to load, and only Bedrock needs it.
        from doublure_proxy.model_api import awsstream

        return Framing(awsstream.FrameReader().feed, awsstream.encode)
    return None


async def restore_body(answer: httpx.Response, restorer: Restorer, secrets: Sequence[str]) -> bytes:
    body = bytearray()
    try:
        async for chunk in answer.aiter_bytes():
            body += chunk
            if len(body) > wire.MAX_BODY_BYTES:
                raise ProviderError("the provider's answer is too large")
    except httpx.HTTPError as error:
        raise failure(error) from None
    return await to_thread.run_sync(_restore_body, bytes(body), restorer, secrets)


def _restore_body(body: bytes, restorer: Restorer, secrets: Sequence[str]) -> bytes:
    # An error may quote the credential, which the agent must never hold.
    for secret in secrets:
        body = body.replace(secret.encode(), b"[the proxy's credential]")
    try:
        value = wire.load(body)
    except InputError:
        return restorer.reply.masker.restore(body.decode("utf-8", "replace")).encode("utf-8", "replace")
    restored = wire.dump(restorer.body(value))
    restorer.reply.has_ended = True
    restorer.reply.save()
    return restored


async def restore_stream(
    answer: httpx.Response, restorer: Restorer, framing: Framing, dialect: Dialect
) -> AsyncIterator[bytes]:
    def restore(chunk: bytes | None) -> list[Event]:
        """None ends the stream."""
        if chunk is None:
            events, restorer.reply.has_ended = restorer.close(), True
        else:
            events = [restored for event in framing.read(chunk) for restored in restorer.feed(event)]
        restorer.reply.save()
        return events

    last_written, ending = time.monotonic(), []
    try:
        try:
            async for chunk in answer.aiter_bytes():
                events = await to_thread.run_sync(restore, chunk)
                if events or (time.monotonic() - last_written > _PING_SECONDS and (events := restorer.ping())):
                    yield b"".join(map(framing.write, events))
                    last_written = time.monotonic()
        except httpx.HTTPError as error:
            ending = [restorer.failure(dialect.error(failure(error))[1])]
        if not restorer.reply.has_ended:
            ending[:0] = await to_thread.run_sync(restore, None)
    except DoublureError as error:
        ending = [restorer.failure(dialect.error(error)[1])]
    if ending:
        yield b"".join(map(framing.write, ending))
