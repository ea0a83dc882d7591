import anyio
import pytest

from doublure_proxy.net.streams import serving

# Far more than the system's buffers on loopback hold.
_FLOOD = 64 * 2**20


def test_a_client_cannot_fill_the_memory_while_its_handler_is_busy():
    async def main():
        async def busy(stream):
            await anyio.sleep_forever()

        async with serving("127.0.0.1", 0, busy) as port, await anyio.connect_tcp("127.0.0.1", port) as client:
            with anyio.move_on_after(1) as waited:
                await client.send(bytes(_FLOOD))
        return waited.cancelled_caught

    assert anyio.run(main)


def test_a_large_reply_follows_the_clients_half_close():
    async def main():
        async def echo(stream):
            await stream.send(b"".join([chunk async for chunk in stream]))

        async with serving("127.0.0.1", 0, echo) as port, await anyio.connect_tcp("127.0.0.1", port) as client:
            await client.send(sent)
            await client.send_eof()
            return b"".join([chunk async for chunk in client])

    sent = bytes(range(256)) * 40_000
    assert anyio.run(main) == sent


def test_closing_wakes_a_task_that_waits_to_receive():
    async def main():
        woken = anyio.Event()

        async def close_under_a_reader(stream):
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(close_soon, stream)
                with pytest.raises(anyio.ClosedResourceError):
                    await stream.receive()
            woken.set()

        async def close_soon(stream):
            await anyio.wait_all_tasks_blocked()
            await stream.aclose()

        async with serving("127.0.0.1", 0, close_under_a_reader) as port, await anyio.connect_tcp("127.0.0.1", port):
            with anyio.fail_after(10):
                await woken.wait()
        return woken.is_set()

    assert anyio.run(main)
