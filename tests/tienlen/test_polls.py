"""Which polls wait for news."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tienlen.front import polls
from tienlen.front.buffering import Answer

PAGE, BEHIND = (b"hx-request", b"true"), (b"prefer", b"wait=0")


@pytest.mark.parametrize(("headers", "status"), [([PAGE], 200), ([PAGE, BEHIND], 204), ([], 204)])
def test_only_a_page_that_is_not_behind_waits_for_news(monkeypatch, headers, status):
    stored = {"s1:1"}
    monkeypatch.setattr(polls, "_read", lambda _subjects: set(stored))
    monkeypatch.setattr(polls, "HELD_SECONDS", 60)
    monkeypatch.setattr(polls, "_TRUSTED_SECONDS", 60)
    poll = {"method": "GET", "query_string": b"version=s1:1"}

    async def django(_gives_way):
        return Answer(200, [], version=min(stored))

    async def scenario():
        front = polls.Polls()
        while (await front.answer(poll | {"headers": []}, django)).status != 204:
            await asyncio.sleep(0.01)
        answer = asyncio.create_task(front.answer(poll | {"headers": headers}, django))
        await asyncio.sleep(0)
        stored.clear()
        stored.add("s1:2")
        return await answer

    # In a thread of its own, since a browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as loop:
        assert loop.submit(asyncio.run, scenario()).result().status == status
