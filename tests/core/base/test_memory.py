import asyncio
import gc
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


def test_garbage_is_sought_less_often_only_while_a_huge_text_is_worked_on():
    usual = gc.get_threshold()
    with memory.room_for(MB // 2):
        assert gc.get_threshold() == usual
    with pytest.raises(LookupError), memory.room_for(2 * MB):
        assert gc.get_threshold()[0] > usual[0]
        raise LookupError
    assert gc.get_threshold() == usual


def test_the_collector_gets_its_threshold_back_when_huge_texts_end_in_the_order_that_they_began():
    usual = gc.get_threshold()
    requests = [(Context(), ExitStack()) for _ in range(2)]
    for context, stack in requests:
        context.run(stack.enter_context, memory.room_for(2 * MB))
    for context, stack in requests:
        context.run(stack.close)
    assert gc.get_threshold() == usual
