import asyncio
import time

from ann.ui import server


def test_a_run_of_the_page_waits_for_a_busy_server_to_take_what_it_drew(monkeypatch):
    monkeypatch.setattr(server, "_warm_up", lambda: None)
    taken = []

    def draw(loop):
        loop.call_soon_threadsafe(time.sleep, 0.1)  # other work, which is first in line
        loop.call_soon_threadsafe(taken.append, "tabs")
        server.wait_until_delivered()
        return list(taken)

    async def serve():
        async with server.lifespan(None):
            return await asyncio.to_thread(draw, asyncio.get_running_loop())

    assert asyncio.run(serve()) == ["tabs"]
