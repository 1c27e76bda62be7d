"""A class that opens a long simulation all at once holds up nobody, and everyone is answered."""

import asyncio
import threading

import pytest

from server.front import gateway
from server.lab import routes as lab
from tests.server.test_front import ask

FEW_BUT_LONG_ROUNDS = "/lab/pot/simulate?opponents=minimum&seat1=minimum&rounds=30"


@pytest.mark.slow
def test_long_simulations_queue_in_a_lane_of_their_own(app, monkeypatch):
    monkeypatch.setattr(gateway, "STALE_SECONDS", 60)
    front = gateway.Gateway(app)
    begun, released = threading.Event(), threading.Event()
    simulate = lab.simulate

    def held(game, lineup, rounds, seed):
        if rounds == 30:
            begun.set()
            assert released.wait(60)
        return simulate(game, lineup, 10, seed)

    monkeypatch.setattr(lab, "simulate", held)

    async def crowd():
        long = [asyncio.create_task(ask(front, FEW_BUT_LONG_ROUNDS)) for _ in range(8)]
        await asyncio.to_thread(begun.wait, 60)
        others = [await ask(front, address) for address in ("/progress", "/lab/pot/simulate", "/lab/booth/simulate")]
        assert not any(task.done() for task in long)
        released.set()
        return others + await asyncio.gather(*long)

    assert [answer.status for answer in asyncio.run(crowd())] == [200] * 11
