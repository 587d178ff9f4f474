import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tienlen.front import turns


def taking_turns(scenario):
    """In a thread of its own, since a browser test may have left a loop running in this one."""
    with ThreadPoolExecutor(3) as threads, ThreadPoolExecutor(1) as loop:
        return loop.submit(asyncio.run, scenario(turns.Turns(threads, 1))).result()


def test_a_tap_goes_ahead_of_a_poll_that_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 60)
    order, go_on = [], Event()

    async def scenario(line):
        requests = [
            asyncio.create_task(line.run(go_on.wait)),
            asyncio.create_task(line.run(lambda: order.append("poll"), gives_way=60)),
            asyncio.create_task(line.run(lambda: order.append("first tap"))),
            asyncio.create_task(line.run(lambda: order.append("second tap"))),
        ]
        await asyncio.sleep(0)
        go_on.set()
        await asyncio.gather(*requests)

    taking_turns(scenario)
    assert order == ["first tap", "second tap", "poll"]


def test_a_slow_request_does_not_hold_up_the_next():
    next_is_done = Event()

    async def scenario(line):
        return await asyncio.gather(
            line.run(lambda: next_is_done.wait(30)), line.run(next_is_done.set)
        )

    assert taking_turns(scenario) == [True, None]


def test_a_request_that_fails_ends_its_turn():
    async def scenario(line):
        with pytest.raises(ZeroDivisionError):
            await line.run(lambda: 1 / 0)
        return await line.run(lambda: "served")

    assert taking_turns(scenario) == "served"
