"""Junk in every flag and argument of every command: a message, never a traceback, and no file changed."""

import os
from random import Random

import click
import pytest
from click.testing import CliRunner

from app import main
from engine.pot import book
from server.cli import listening, ports, serve
from tests.support.junk import DEPTH, SEED, junk

# Real values for the flags that a command cannot do without, or without which it would take long.
REAL = {"draw": "1", "number": "0.5", "roll": "1", "face": "2", "pot": "1", "rounds": "10", "time_limit": "0"}
REAL |= {"output": "book.jsonl", "workers": "1"}
LIKE = {"opponents": ("cutoff-0.5", "bank-5", "leave-3", "finish-from-51"), "mode": ("duel",)}


def commands(command=main, path=()):
    yield pytest.param(path, command, id=" ".join(path) or "serve")
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*path, name))


@pytest.fixture
def folder(tmp_path, monkeypatch, app, settings):
    """Commands run in a folder of their own, beside a real database. Nothing is served, and no name is looked up."""
    look_up = ports.socket.getaddrinfo

    def loopback_only(host, port, **options):
        found = look_up(host, port, **options | {"flags": ports.socket.AI_NUMERICHOST})
        if found[0][4][0] != "127.0.0.1":
            raise OSError("Cannot assign requested address")
        return found

    monkeypatch.setattr(ports.socket, "getaddrinfo", loopback_only)
    monkeypatch.setattr(listening.Granian, "serve", lambda *_, **__: None)
    monkeypatch.setattr(serve, "_open_when_ready", lambda *_: None)
    monkeypatch.setattr(book, "TABLES", (book.BookKey(2, 5),))
    for name in [name for name in os.environ if name.startswith("ODDSMITH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ODDSMITH_DATA_DIR", str(settings.data_dir))
    app.extensions["database"].close()
    (work := tmp_path / "a" / "b" / "work").mkdir(parents=True)
    monkeypatch.chdir(work)
    return tmp_path


def files_in(folder):
    """SQLite's -shm and -wal files come and go with any reader."""
    found = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(("-shm", "-wal")))
    return {path: path.read_bytes() for path in found}


def argument(random, name):
    """What a shell can pass: no NUL, and any undecodable byte as a surrogate. A path stays inside the test's folder."""
    text = junk(random, random.choice(LIKE.get(name, [REAL.get(name, "")])))
    return text.replace("\0", "").replace("\ud800", "\udcff").lstrip("/\\")


@pytest.mark.parametrize(("path", "command"), list(commands()))
@pytest.mark.slow
def test_junk_in_every_flag(folder, path, command):
    random, faults, refusals = Random(f"{SEED} {path}"), {}, 0
    valued = [one for one in command.params if not getattr(one, "is_flag", False)]
    switches = [one.opts[0] for one in command.params if one not in valued]
    usual = {one: REAL[one.name] for one in valued if one.name in REAL}
    for spoilt in [*valued, None] * 12 * DEPTH:
        given = usual | ({spoilt: argument(random, spoilt.name)} if spoilt else {})
        words = [f"{one.opts[0]}={text}" if isinstance(one, click.Option) else text for one, text in given.items()]
        words += random.sample(switches, min(len(switches), random.randrange(2)))
        words += [] if spoilt else [random.choice(("", "--")) + argument(random, "")]
        before = files_in(folder)
        result = CliRunner().invoke(main, [*path, *words])
        if not isinstance(result.exception, SystemExit | None):
            faults.setdefault(repr(result.exception)[:100], ascii(words)[:300])
        elif result.exit_code:
            refusals += 1
            assert result.output.strip(), words
            assert files_in(folder) == before, words
    assert faults == {}
    assert refusals
