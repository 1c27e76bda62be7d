"""The library's answers, how they show themselves, and its guide."""

import doctest
import json
import re
import subprocess
import sys
from fractions import Fraction

import pytest

import engine
from engine.games import GAMES
from engine.library.picture import VEGA_LITE
from tests.support.server import ROOT

POT = engine.game("pot", target=12, start=5)
TABLES = [
    (POT, lambda pot: max(1, pot // 3)),
    (engine.game("dice", mode="duel"), lambda face: "bank" if face % 2 else "roll"),
    (engine.game("booth", draws=3), lambda number: "keep" if 0.2 < number < 0.9 else "redraw"),
]


def test_the_guides_examples_print_what_it_says(monkeypatch):
    monkeypatch.setitem(sys.modules, "oddsmith", engine)
    guide = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```pycon\n(.*?)```", guide, re.DOTALL)
    session = "\n".join(block.replace("\n\n", "\n<BLANKLINE>\n") for block in blocks)
    examples = doctest.DocTestParser().get_doctest(session, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried) == (0, guide.count("\n>>> "))


@pytest.mark.parametrize(("game", "function"), TABLES)
def test_the_leaks_add_up_to_what_the_best_reply_gains(game, function):
    reply = engine.best_reply(game, function, seat=2)
    leaks = engine.leaks(game, function, function, seat=2)
    assert engine.worth(game, reply, function, seat=2) == pytest.approx(reply.worth)
    assert sum(leak.cost for leak in leaks) == pytest.approx(reply.worth - engine.worth(game, function, function, 2))
    assert "nothing does better" in str(engine.leaks(game, reply, function, seat=2))


@pytest.mark.parametrize(("game", "function"), TABLES)
def test_a_function_its_text_form_and_a_simulation_agree(game, function):
    exact = engine.worth(game, function)
    run = engine.simulate(game, function, rounds=20_000)
    assert engine.worth(game, engine.text_form(game, function)) == exact == run.exact[0]
    assert abs(run.means[0] - exact) < 2 * run.margins[0]


def test_a_best_reply_can_be_called_like_the_function_that_it_is():
    reply = engine.best_reply("dice")
    assert (reply(1, 5), reply(face=5, roll=2)) == ({"roll": 1}, {"bank": 1})


def test_a_tournament_keeps_entries_with_the_same_name_apart():
    standings = engine.tournament("dice", [lambda: "bank", "equilibrium", lambda: "roll"])
    assert [(one.place, one.who) for one in standings] == [(1, "equilibrium"), (2, "<lambda> #1"), (2, "<lambda> #3")]
    assert [one.worth for one in standings] == pytest.approx([1709 / 324, 3.5, 3.5])


@pytest.mark.parametrize(
    ("ask", "allowed"),
    [
        (lambda: engine.game("chess"), "booth, dice or pot"),
        (lambda: engine.game("booth", players=100), "from 2 to 50"),
        (lambda: engine.game("booth", players=2.5), "whole number"),
        (lambda: engine.game("booth", sides=6), "players or draws"),
        (lambda: engine.worth(POT, "minimum", seat=0), "from 1 to 3"),
        (lambda: engine.worth(POT, "timid"), "The strategy must be equilibrium"),
        (lambda: engine.worth(POT, 3), "a name or a function"),
        (lambda: engine.worth(POT, "minimum", ["minimum"]), "a list of 2"),
        (lambda: engine.advise(POT, pot=12), "from 1 to 11"),
        (lambda: engine.advise(POT), "“pot” is missing.*from 1 to 11"),
        (lambda: engine.best_reply("booth")(number=0.5), "“draw” is missing"),
        (lambda: engine.worth("dice", "mix:2*bank-4,1*bank-6"), "only enter a tournament"),
        (lambda: engine.worth(POT, engine.solve("pot")), "equilibrium of these rules"),
        (lambda: engine.worth(POT, list(range(1000))), r"not \[0, 1, 2, 3, 4, 5, \.\.\.\]\.$"),
        (lambda: engine.advise(POT, face=3), "Use pot"),
        (lambda: engine.simulate(POT, rounds=0), "from 10 to"),
        (lambda: engine.tournament(POT, []), "at least one"),
    ],
)
def test_bad_arguments_say_what_is_allowed(ask, allowed):
    with pytest.raises(ValueError, match=allowed):
        ask()


def test_rules_may_be_given_as_a_game_prints_them_or_as_fractions():
    assert engine.game("pot", players=3, start_pot=5, target=12) == POT
    assert engine.game("dice", cost=Fraction(1, 4)) == engine.game("dice", cost=0.25)


@pytest.mark.parametrize("key", GAMES)
def test_what_solve_returns_can_be_played(key):
    solved = engine.solve(key)
    assert "Not an equilibrium" not in str(solved)
    assert engine.worth(key, solved, against=solved) == pytest.approx(solved.values[0])


def test_a_search_that_runs_out_of_time_says_so_first_and_cannot_be_played():
    wide = engine.game("pot", players=3, target=200)
    unsolved = engine.solve(wide, seconds=0)
    assert not unsolved.certified
    assert str(unsolved).startswith("Not an equilibrium")
    with pytest.raises(ValueError, match="not a certified equilibrium"):
        engine.worth(wide, unsolved, against="minimum")


@pytest.mark.parametrize(
    ("key", "position", "right", "wrong"),
    [
        ("dice", {"roll": 1, "face": 1}, "roll", "bank"),
        ("booth", {"draw": 1, "number": 0.1}, "redraw", "keep"),
        ("pot", {"pot": 20}, "11", "20"),
    ],
)
def test_a_leak_tells_a_wrong_choice_that_is_mixed_with_the_right_one(key, position, right, wrong):
    best = engine.best_reply(key)

    def straying(chance):
        def play(**faced):
            there = all(abs(faced[name] - value) < 0.05 for name, value in position.items())
            return {wrong: chance, right: 1 - chance} if there else best(**faced)

        return engine.leaks(key, play)

    always, halved = straying(1), straying(0.5)
    assert (always[0].at_times, halved[0].at_times) == (False, True)
    assert halved[0].played == always[0].played
    assert f"{always[0].played}, at times" in str(halved)
    assert "at times" not in str(always)


def test_a_notebook_gets_a_table_in_which_names_and_money_stay_text():
    markdown = engine.tournament("dice", {"a|b <i>": "bank-1"})._repr_markdown_()
    assert "| Place | Entry | Worth |\n| --- | --- | --- |\n| 1 | a\\|b \\<i> | `$3.5000` |" in markdown


@pytest.mark.parametrize("key", GAMES)
def test_a_notebook_gets_a_chart_that_ends_at_the_average(key):
    run = engine.simulate(key, rounds=100)
    chart = json.loads(json.dumps(run.chart._repr_mimebundle_(include=None, exclude=None)))[VEGA_LITE]
    _band, estimate, _exact = (layer["data"]["values"][-1] for layer in chart["layer"])
    assert (estimate["x"], estimate["y"]) == (100, run.means[0])


@pytest.mark.parametrize("first", ["import engine.tournament", "from engine.tournament import Placing"])
@pytest.mark.slow
def test_tournament_is_both_the_function_and_the_released_module(first):
    program = f"""
{first}
import sys, engine, engine.tournament as aliased
from engine import tournament
from engine.tournament import round_robin
assert round_robin is tournament.round_robin is aliased.round_robin is engine.tournament.round_robin
assert not {{"flask", "sqlalchemy", "server"}} & sys.modules.keys()
print(engine.tournament("dice", ["bank-1"])[0].who)
"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "bank-1\n"
