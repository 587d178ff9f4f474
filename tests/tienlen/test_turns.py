import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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


def order_around_a_loan(*later, gives_way):
    """Each of `later` is a name and how long it gives way, and comes while a long page runs."""
    order, have_come = [], Event()

    async def scenario(line):
        def page():
            have_come.wait(30)
            line.lend()
            order.append("page")

        running = asyncio.create_task(line.run(page, gives_way=gives_way))
        await asyncio.sleep(0.05)
        others = [
            asyncio.create_task(line.run(partial(order.append, name), gives_way=seconds))
            for name, seconds in later
        ]
        await asyncio.sleep(0)
        have_come.set()
        await asyncio.gather(running, *others)

    taking_turns(scenario)
    return order


@pytest.mark.parametrize(
    ("later", "gives_way", "order"),
    [
        ([("tap", 0), ("next tap", 0)], 60, ["tap", "next tap", "page"]),
        ([("other page", 1), ("tap", 0)], 60, ["tap", "page", "other page"]),
        ([("tap", 0)], 0.01, ["page", "tap"]),
    ],
)
def test_a_long_page_lends_its_turn_to_taps_until_it_is_due(monkeypatch, later, gives_way, order):
    monkeypatch.setattr(turns, "LONGEST_SECONDS", 60)
    monkeypatch.setattr(turns, "SHORTEST_SECONDS", 0)
    assert order_around_a_loan(*later, gives_way=gives_way) == order


def test_a_page_goes_on_if_the_request_that_has_its_turn_waits_for_it(monkeypatch):
    monkeypatch.setattr(turns, "SHORTEST_SECONDS", 0)
    has_come, page_is_done = Event(), Event()

    async def scenario(line):
        def page():
            has_come.wait(30)
            line.lend()
            page_is_done.set()

        running = asyncio.create_task(line.run(page, gives_way=60))
        await asyncio.sleep(0.02)
        waiting = asyncio.create_task(line.run(lambda: page_is_done.wait(30)))
        await asyncio.sleep(0)
        has_come.set()
        return await asyncio.gather(running, waiting)

    assert taking_turns(scenario) == [None, True]
