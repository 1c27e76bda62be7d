"""A program written against the release keeps working."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from jinja2 import ChoiceLoader, FileSystemLoader

from engine.games import GAMES
from tests.released import snapshot
from tests.released.hilo import HiLo
from tests.support import contract
from tests.support.server import ROOT
from tests.support.web import Visitor

RELEASED = json.loads(Path(__file__).with_name("snapshot.json").read_bytes())


def takes(now, then):
    """Whether every old call still binds: the same names in the same order, and a default for any new one."""
    now, then = now.split(), then.split()
    kept = all(new in (old, f"{old}=") for new, old in zip(now, then, strict=False))
    return kept and len(now) >= len(then) and all(new.endswith("=") or new.startswith("*") for new in now[len(then) :])


def broken(module, names):
    for name, then in names.items():
        owner, _, member = name.partition(".")
        if not hasattr(module, owner) or (member and member not in snapshot.members(getattr(module, owner))):
            yield f"{name} is gone"
        elif then is not None:
            thing = getattr(getattr(module, owner), member) if member else getattr(module, owner)
            if not takes(snapshot.arguments(thing) or "", then):
                yield f"{name}({then}) is now {inspect.signature(thing)}"


def holds(now, then):
    """JSON may gain keys, and its last digits may vary with the processor."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == pytest.approx(then, abs=1e-9)


@pytest.mark.parametrize("module", RELEASED["names"])
def test_every_name_imports_from_its_old_path_and_takes_its_old_arguments(module):
    assert list(broken(import_module(module), RELEASED["names"][module])) == []


def test_a_lost_name_or_a_changed_argument_would_be_found():
    planted = {"vanished": None, "Verdict.vanished": None, "grade": "cost", "judge": "setup view action hinted= more="}
    assert len(list(broken(import_module("engine.coach"), planted))) == len(planted)


def test_old_paths_work_in_every_form_of_import_in_a_fresh_interpreter():
    program = """
from engine.tournament import round_robin
import engine.coach, engine.booth.core
from engine import tournament, protocol
from engine.booth import lesson
from engine.registry import GAMES
from engine.fields import *
from server.settings import Settings
assert tournament.round_robin is round_robin and issubclass(GAMES["pot"], protocol.Game)
print(engine.coach.grade(0.5), lesson.LESSON is GAMES["booth"].lesson, Field.__name__)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.split() == ["blunder", "True", "Field"]


def test_a_path_that_never_was_is_still_an_import_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("engine.nothing")


def test_every_route_and_flag_is_still_there(app):
    assert set(RELEASED["routes"]) - set(snapshot.routes(app)) == set()
    assert set(RELEASED["flags"]) - set(snapshot.flags()) == set()


@pytest.mark.parametrize("command", RELEASED["answers"])
def test_the_commands_print_the_same_json(command):
    assert holds(snapshot.answer(command), RELEASED["answers"][command])


@pytest.mark.parametrize("check", [*contract.CHECKS, contract.check_nobody_peeks])
def test_the_released_example_game_meets_the_contract(check):
    check(HiLo())


def test_the_released_example_game_plays_unchanged(start_app, monkeypatch):
    monkeypatch.setitem(import_module("engine.registry").GAMES, HiLo.key, HiLo)
    app = start_app()
    app.jinja_env.loader = ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), app.jinja_env.loader])
    visitor = Visitor(app)
    for page in ("/play/hilo", "/drill/hilo"):
        visitor.reach_decision(page)
        assert "Faces above" in visitor.submit(action="higher").text
    assert GAMES["hilo"] is HiLo
    assert "Certified" in visitor.get("/lab/hilo").text
