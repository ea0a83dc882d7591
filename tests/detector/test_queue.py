import asyncio
from contextlib import ExitStack, suppress

import pytest

from doublure.base.errors import DetectorError
from doublure_detector.service.queue import FairQueue, QueueFullError


def run(scenario, read=None):
    """Run `scenario(queue)` with batches of two passages, and return its result and the batches."""
    batches = []

    def echo(passages):
        batches.append(list(passages))
        return read(passages) if read else [[passage] for passage in passages]

    async def main():
        queue = FairQueue(echo, 8, batch_characters=4)
        worker = asyncio.create_task(queue.work())
        try:
            return await scenario(queue)
        finally:
            worker.cancel()

    return asyncio.run(main()), batches


def test_a_short_request_shares_the_first_batch_with_another_sessions_backlog():
    async def scenario(queue):
        return await asyncio.gather(queue.read("a", ["a1", "a2"]), queue.read("a", ["a3"]), queue.read("b", ["b1"]))

    results, batches = run(scenario)
    assert batches[0] == ["a1", "b1"]
    assert results == [[["a1"], ["a2"]], [["a3"]], [["b1"]]]


def test_a_cancelled_request_is_not_read():
    async def scenario(queue):
        abandoned = asyncio.create_task(queue.read("a", ["a1"] * 50))
        await asyncio.sleep(0)
        abandoned.cancel()
        return await queue.read("b", ["b1"] * 10)

    results, batches = run(scenario)
    assert len(results) == 10
    assert sum(batch.count("a1") for batch in batches) <= 2


def test_the_queue_outlives_a_failure():
    def read(passages):
        if "no" in passages:
            raise DetectorError("failed")
        return [[] for _ in passages]

    async def scenario(queue):
        with pytest.raises(DetectorError):
            await queue.read("a", ["no"])
        return await queue.read("a", ["ok"])

    assert run(scenario, read)[0] == [[]]


def test_greedy_sessions_leave_room_for_another_and_the_total_is_bounded():
    queue = FairQueue(list, 100, 1)
    with ExitStack() as held:

        def fill(session):
            before = queue.depth
            with suppress(QueueFullError):
                while True:
                    held.enter_context(queue.room(session, 1))
            return queue.depth - before

        assert fill("first") == 25
        assert all(fill(f"greedy-{number}") for number in range(10))
        for number in range(100):
            fill(f"more-{number}")
        assert queue.depth == 100
    assert queue.depth == 0
