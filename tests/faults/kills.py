"""Kills the real server again and again under load. Every move that it acknowledged must be there, once.

python -m tests.faults.kills --kills 1000 [--postgresql]
"""

import gc
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import product
from math import isclose
from pathlib import Path
from random import Random

import click
from flask import session

from app import create_app
from engine.games import GAMES
from server.runtime.settings import Settings
from server.storage.attempts import all_attempts
from server.storage.rounds import rounds_at
from tests.support import traffic
from tests.support.classroom import HTMX
from tests.support.forked_server import ForkedServer
from tests.support.postgres import Cluster
from tests.support.records import all_records
from tests.support.remote import Remote
from tests.support.traffic import NEVER
from tests.support.web import Page

WARMING_STEPS = 25
AT_ONCE = 8
REPLIES_IN_A_LIFE = (5, 20)
"""Only the moves just before a kill, and those under way at it, are at risk. A longer life would add none."""
KILLS_BETWEEN_REPORTS = 50


@click.command(help=__doc__)
@click.option("--kills", default=1000, show_default=True)
@click.option("--postgresql", is_flag=True, help="Use a throwaway PostgreSQL in place of SQLite.")
def main(kills, postgresql):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Cluster()).new_database() if postgresql else ""
        app = create_app(Settings(folder, url))
        stack.callback(app.extensions["database"].close)
        players = play_through_kills(app, kills)
        check_moves(app, players)
    for kind, own in players.items():
        moves = sum(len(one.moves) for one in own)
        unseen = sum(one.landed_unseen for one in own)
        click.echo(f"{kind.__name__}: {moves} moves, of which {unseen} were stored but not yet acknowledged at a kill")
    click.echo(f"{kills} kills, with nothing lost or doubled.")


def play_through_kills(app, kills):
    """Returns everyone who played, by kind. One who finishes is replaced."""
    places = list(product(traffic.KINDS, GAMES))
    for kind, game in places:
        warm(app, kind(app, game))
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    gc.freeze()
    server = ForkedServer(app)
    random = Random(1)
    players = defaultdict(list)
    playing = {}
    began = time.monotonic()
    for kill in range(1, kills + 1):
        with ThreadPoolExecutor(len(places)) as pool, server:
            for kind, game in places:
                if (kind, game) not in playing or playing[kind, game].finished:
                    playing[kind, game] = kind(Remote(server.port), game)
                    players[kind].append(playing[kind, game])
            replies = threading.Semaphore(0)
            load = [pool.submit(one.play, server.port, replies) for one in random.sample([*playing.values()], AT_ONCE)]
            under_load = all(replies.acquire(timeout=NEVER) for _ in range(random.randint(*REPLIES_IN_A_LIFE)))
            time.sleep(random.uniform(0, 0.01))
        for one in load:
            one.result()
        assert under_load, server.log.read_text()
        if kill % KILLS_BETWEEN_REPORTS == 0:
            click.echo(f"{kill} of {kills} kills in {time.monotonic() - began:.0f} s", err=True)
    with server, closing(traffic.connect(server.port)) as connection:
        for one in playing.values():
            if one.unanswered:
                one.step(connection)
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
    return players


def warm(app, player):
    """Solves the game and compiles its queries here, so that no fork has to."""
    client = app.test_client()
    client.set_cookie("oddsmith", player.cookie)
    for _ in range(WARMING_STEPS):
        if not player.finished:
            player.page = Page(client.post(player.page.form().url, data=player.next_form(), headers=HTMX))


def check_moves(app, players):
    database = app.extensions["database"]
    records = all_records(database)
    students = {row["name"]: row["id"] for row in records["students"]}
    decided = defaultdict(list)
    for row in records["decisions"]:
        decided[row["player_id"]].append(row["action"])
    with database.read() as connection:
        if database.is_sqlite:
            assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        for kind, own in players.items():
            assert any(one.moves for one in own), f"Nobody moved {kind.__name__}."
            for one in own:
                player_id = students[one.name] if one.name else _player_in(app, one.cookie)
                if kind is not traffic.at_homework:
                    assert decided[player_id] == one.moves, kind.__name__
                if kind in (traffic.at_homework, traffic.on_a_run):
                    calls = [call for stored in all_attempts(connection, player_id) for call in stored.attempt.calls]
                    assert [call.verdict.action for call in calls] == one.moves, kind.__name__
        check_consistent(connection, records)


def check_consistent(connection, records):
    """Rounds, decisions, results and scores tell the same story. Homework, which a seat owns, has only rounds."""
    seats = {row["id"] for row in records["students"]}
    keys = {row["table_key"] for row in records["rounds"] if row["owner"] not in seats}
    tables = {key: rounds_at(connection, key) for key in keys}
    for key, table in tables.items():
        assert key.startswith("attempt ") or [one.number for one in table] == list(range(1, len(table) + 1))
    played = [one for table in tables.values() for one in table]
    verdicts = [(one.token, each) for one in played for each in one.round.verdicts(one.round.setup.seat)]
    assert Counter((token, each.action, each.grade) for token, each in verdicts) == Counter(
        (row["round_token"], row["action"], row["grade"]) for row in records["decisions"] if row["round_token"]
    )
    # The computer finishes a round that the end of a run cut short, and that has no result.
    finished = sorted(one.token for one in played if one.round.over and not one.round.stand_ins(one.round.setup.seat))
    assert sorted(row["round_token"] for row in records["results"]) == finished
    weights = defaultdict(list)
    for row in records["decisions"]:
        if row["weight"]:
            weights[row["player_id"]].append(row["weight"])
    assert {row["player_id"] for row in records["scores"]} == weights.keys()
    for row in records["scores"]:
        own = weights[row["player_id"]]
        assert row["decisions"] == len(own)
        assert isclose(row["weight"], sum(own))


def _player_in(app, cookie):
    with app.test_request_context(headers={"Cookie": f"oddsmith={cookie}"}):
        return session["player"]


if __name__ == "__main__":
    main()
