import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import Context

import pytest

from doublure.base import memory
from doublure.engine.engine import Piece
from doublure.serving.bodies import turn_for
from tests.support.engines import HOST, scratch_project

MB = 1 << 20


@contextmanager
def another_request(size):
    """Gives what that request waits for."""
    context, stack = Context(), ExitStack()
    try:
        yield context.run(stack.enter_context, memory.claim(size))
    finally:
        context.run(stack.close)


def test_large_texts_take_turns_in_order_and_small_ones_do_not_wait():
    with ExitStack() as first, ExitStack() as second:
        assert first.enter_context(another_request(3 * MB)).done()
        huge = second.enter_context(another_request(16 * MB))
        with another_request(MB) as last, another_request(100_000) as small:
            assert (huge.done(), last.done(), small.done()) == (False, False, True)
            first.close()
            assert (huge.done(), last.done()) == (True, False)
            second.close()
            assert last.done()


def test_a_request_does_not_wait_for_itself():
    with memory.room_for(16 * MB), memory.room_for(16 * MB, pytest.fail), memory.room_for(100_000, pytest.fail):
        pass


def test_a_request_that_gives_up_leaves_the_queue():
    def give_up():
        raise TimeoutError

    async def be_cancelled():
        async with asyncio.timeout(0.01), turn_for(16 * MB):
            pytest.fail("it did not wait")

    with another_request(MB):
        with pytest.raises(TimeoutError), memory.room_for(16 * MB, give_up):
            pytest.fail("it did not wait")
        with pytest.raises(TimeoutError):
            asyncio.run(be_cancelled())
        with another_request(MB) as next_one:
            assert next_one.done()


@pytest.mark.parametrize("work", ["mask", "find", "known"])
def test_masking_and_checking_wait_for_room(work, monkeypatch):
    is_waiting, wait = threading.Event(), memory.wait
    monkeypatch.setattr(memory, "wait", lambda *arguments: (is_waiting.set(), wait(*arguments))[1])
    with scratch_project() as project, ThreadPoolExecutor(1) as pool:
        masker = project.engine.masker()
        with another_request(16 * MB):
            large = pool.submit(getattr(masker, work), HOST + "\n" * (memory.LARGE + 1))
            assert is_waiting.wait(20)
            assert masker.mask_all([Piece(HOST)])[0].text != HOST
            assert not large.done()
        assert large.result(20)
