"""How long the questions about a move take to answer, at standard rules. Each should take under 100 ms."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from html import unescape
from pathlib import Path
from random import Random
from statistics import median

from flask import Flask

from app import Settings, create_app
from benchmarks.timing import timed
from engine.games import GAMES

ROUNDS = 12
LIMIT_MS = 100
QUESTIONS = ("picture", "work-it-out", "what-if", "why-did-they", "board")
_HIDDEN = re.compile(r'name="(csrf_token|turn)" value="([^"]*)"')


def addresses(app: Flask, game: str) -> Iterator[str]:
    """The move's part of a question's address, for the last move of each round of careless play."""
    browser = app.test_client()
    chance = Random(game)
    table = f"/play/{game}"
    page = browser.get(table).text
    finished = 0
    while finished < ROUNDS:
        action = chance.choice(re.findall(r'name="action" value="([a-z]+)"', page) or ["1", "2", "9", "19"])
        form = dict(_HIDDEN.findall(page))
        form |= {} if form["turn"].endswith("start") else {"action": action}
        page = browser.post(table, data=form, headers={"HX-Request": "true"}).text
        if '.start"' in page and (link := re.search(r'/what-if\?([^"]*)"', page)):
            finished += 1
            yield unescape(link[1])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        browser = app.test_client()
        print(f"| Median (slowest), in ms | {' | '.join(QUESTIONS)} |")
        slowest = 0.0
        for game in GAMES:
            times = defaultdict(list)
            for move in addresses(app, game):
                for question in QUESTIONS:
                    address = f"/questions/{game}/{question}?{move}&anyway=1"
                    reply, seconds = timed(partial(browser.get, address, headers={"HX-Request": "true"}))
                    assert reply.status_code == 200
                    times[question].append(1000 * seconds)
            warm = [taken[1:] for taken in times.values()]  # The first request compiles the templates.
            slowest = max(slowest, *map(max, warm))
            print(f"| {game} | {' | '.join(f'{median(taken):.0f} ({max(taken):.0f})' for taken in warm)} |")
        print(f"The slowest took {slowest:.0f} ms, against a limit of {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
