"""Functions as tables, checked by routes that share no arithmetic with the solvers."""

from collections import Counter
from fractions import Fraction
from urllib.parse import quote

import numpy as np
import pytest

from engine.analysis.opposition import Opposition
from engine.analysis.simulation import simulate
from engine.booth.game import Booth
from engine.core.fields import InputError
from engine.core.rule_change import refit_strategy
from engine.core.setup import Setup
from engine.dice.game import Dice
from engine.pot.game import Pot
from tests.released.hilo import HiLo


def keeping(chance):
    return {"keep": chance, "redraw": 1 - chance}


def banking(chance):
    return {"bank": chance, "roll": 1 - chance}


def patchy_chance(draw, number):
    return 0.5 * (0.1 <= number < 0.3) + (0.5 + 0.1 * draw <= number < 0.9)


def patchy(position):
    return keeping(patchy_chance(**position))


def superstitious(position):
    return banking((position["roll"] + 2 * position["face"]) % 4 / 3)


def wavering(position):
    pot = position["pot"]
    return {"1": 1 / 3, str(pot // 2 + 1): 2 / 3} if pot > 1 else {"1": 1.0}


CASES = [
    (Booth(3, 3), patchy),
    (Dice(6, 4, 0.25), superstitious),
    (Dice(5, 3, mode="duel"), superstitious),
    (Pot(3, 4, 12), wavering),
]


@pytest.fixture(params=CASES, ids=lambda case: repr(case[0]))
def case(request):
    game, choose = request.param
    return game, choose, game.tabulate(choose)


def test_a_table_is_a_canonical_address_that_plays_as_its_function_does(case):
    game, choose, name = case
    assert name == quote(name).lower() == game.strategy(name).name
    assert Setup.from_key(Setup(game, name).key).opponents == name
    assert len(game.name_strategy(name)) < 20
    game.character(game.strategy_from(game.strategy_values(name)))
    random = np.random.default_rng(1)
    for _ in range(50):
        position = {
            field.name: int(random.integers(1, field.high)) if field.kind == "whole" else random.random()
            for field in game.position_fields()
        }
        wanted = {action: chance for action, chance in choose(position).items() if chance}
        assert game.strategy(name)(game.view_at(position, 0)) == pytest.approx(wanted, abs=1e-11)


def test_leaks_add_up_to_what_the_named_best_reply_gains(case):
    game, _, name = case
    lineup = (name,) * game.seats
    reply = game.best_reply(lineup, 1)
    best = game.worths((name, reply, *lineup[2:]))[1]
    leaks = game.critique(lineup, 1).leaks
    assert best == pytest.approx(game.analyse(name, 1).start_worth, abs=1e-11)
    assert sum(leak.cost for leak in leaks) == pytest.approx(best - game.worths(lineup)[1], abs=1e-11)
    assert game.gap(name) >= best - game.worths(lineup)[1] > 0.01
    for leak in leaks:
        values = game.analyse(name, 1).values(game.view_at(leak.position, 1))
        assert values[leak.better_action] == pytest.approx(max(values.values()))


def test_simulated_tables_agree_with_their_worths(case):
    game, _, name = case
    lineup = (name, "equilibrium", name)[: game.seats]
    run = simulate(game, lineup, 200_000, 1)
    assert np.all(np.abs(np.subtract(run.means, run.exact)) < 2 * np.array(run.margins))


def test_a_class_of_tables_is_worth_the_average_of_its_matches(case, monkeypatch):
    monkeypatch.setattr("engine.pot.opposition.BATCH", 1)
    game, _, name = case
    entries = Counter({name: 2, "equilibrium": 1})
    for strategy in entries:
        assert game.opposition(entries).worth(strategy) == pytest.approx(Opposition(game, entries).worth(strategy))


def test_the_pots_reply_to_a_class_is_the_average_of_its_replies():
    game = Pot(3, 4, 12)
    entries = Counter({game.tabulate(wavering): 2, "minimum": 1})
    assert game.opposition(entries).best_reply()[0] == pytest.approx(Opposition(game, entries).best_reply()[0])


def test_a_booth_table_agrees_with_sums_on_a_fine_grid():
    game = Booth(3, 3)
    name = game.tabulate(patchy)
    assert name == "table-0.1to0.3x0.5_0.6to0.9-0.1to0.3x0.5_0.7to0.9"
    numbers = (np.arange(10_000) + 0.5) / 10_000
    first, second = (np.array([patchy_chance(draw, number) for number in numbers]) for draw in (1, 2))
    ends = (first + (1 - first.mean()) * (second + 1 - second.mean())) / len(numbers)
    wins = (ends.cumsum() - ends / 2) ** 2
    assert game.worths(("never-redraws", name, name))[0] == pytest.approx(wins.mean(), abs=1e-7)
    assert game.worths((name, "never-redraws", "never-redraws"))[0] == pytest.approx(ends @ numbers**2, abs=1e-7)
    best_next = np.maximum(wins, wins.mean()).mean()
    assert game.analyse(name).start_worth == pytest.approx(np.maximum(wins, best_next).mean(), abs=1e-7)
    own_next = (second * wins + (1 - second) * wins.mean()).mean()
    gains = [
        np.maximum(wins, best) - keeps * wins - (1 - keeps) * own
        for keeps, best, own in ((first, best_next, own_next), (second, wins.mean(), wins.mean()))
    ]
    assert game.gap(name) == pytest.approx(np.max(gains), abs=1e-3)


def test_a_smooth_chance_of_keeping_comes_within_a_millionth():
    name = Booth().tabulate(lambda position: keeping(position["number"]))
    assert Booth().worths((name, "never-redraws"))[0] == pytest.approx(1 / 3 + 1 / 4, abs=1e-6)


def test_a_dice_table_agrees_with_recursion_in_fractions():
    def worth(roll):
        if roll == 4:
            return Fraction(7, 2)
        chances = {face: Fraction((roll + 2 * face) % 4, 3) for face in range(1, 7)}
        return sum(bank * face + (1 - bank) * (worth(roll + 1) - Fraction(1, 4)) for face, bank in chances.items()) / 6

    game = Dice(6, 4, 0.25)
    assert game.worths((game.tabulate(superstitious),) * 2)[0] == pytest.approx(float(worth(1)), abs=1e-11)


def test_a_pot_table_agrees_with_following_every_toss():
    live = Counter({4: 1.0})
    wins = [1.0] * 3
    for turn in range(300):
        after = Counter()
        for pot, reach in live.items():
            for bet, chance in wavering({"pot": pot}).items():
                after[pot + int(bet)] += reach * chance / 2
                after[pot - int(bet)] += reach * chance / 2
        wins[turn % 3] -= after[0]
        live = {pot: reach for pot, reach in after.items() if 0 < pot < 12}
    game = Pot(3, 4, 12)
    assert game.worths((game.tabulate(wavering),) * 3) == pytest.approx(wins, abs=1e-10)


@pytest.mark.parametrize(
    ("game", "choose", "name"),
    [
        (Booth(2, 4), lambda at: keeping(at["number"] > 0.7), "cutoff-0.7"),
        (Booth(2, 3), lambda at: keeping(at["number"] >= 1 / (at["draw"] + 1)), "cutoff-0.5-0.333333333333"),
        (Booth(), lambda at: keeping(0), "cutoff-1"),
        (Booth(), lambda at: keeping(at["number"] != 0.5), "cutoff-0"),
        (Dice(), lambda at: banking(at["face"] >= 5), "bank-5"),
        (Dice(rolls=1), superstitious, "bank-1"),
        (Dice(rolls=3), lambda at: banking(at["roll"] == 2), "table-none-1to6"),
        (Pot(), lambda at: {"1": 1}, "minimum"),
        (Pot(), lambda at: {str(max(1, at["pot"] - 7)): 1}, "leave-7"),
        (Pot(), lambda at: Pot().choose("finish-from-67", Pot().view_at(at, 0)), "finish-from-67"),
    ],
)
@pytest.mark.slow
def test_a_function_gets_the_shortest_name(game, choose, name):
    assert game.tabulate(choose) == name


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        (Booth(), "table-0.50to0.6_0.6to1.0x1", "cutoff-0.5"),
        (Dice(rolls=3), "table-6-4_5_6", "bank-6-4"),
        (Dice(rolls=2), "table-1x0.50_2x0.5_3x0", "table-1to2x0.5"),
        (Pot(2, 1, 5), "table-1-1x0.3_2x0.3-1x0.25_3x0.5-4", "table-1-1to2-1x0.5_3-4"),
        (Pot(2, 1, 5), "table-1-1-2-3", "all-but-one"),
    ],
)
def test_each_table_has_one_name(game, typed, name):
    assert game.character(typed).key == name


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (Booth(), "table-", "Row 1 of the table cannot be read"),
        (Booth(), "table-nan", "cannot be read"),
        (Booth(), "table-0.5to2", "a number from 0 to 1"),
        (Booth(), "table-0.6to0.5", "must rise"),
        (Booth(), "table-0.5to1x2", "from 0 to 1"),
        (Booth(), "table-" + "0_" * 4000, "the limit is 6,000"),
        (Dice(), "table-6", "a table of 5 rows, but this one has 1"),
        (Dice(rolls=2), "table-1.5", "a whole number from 1 to 6"),
        (Dice(rolls=2), "table-1to3_3", "without overlapping"),
        (Pot(2, 1, 5), "table-1-3-1-1", "In row 2 of the table, each entry must be a whole number from 1 to 2"),
        (Pot(2, 1, 5), "table-1-1x0-1-1", "no bet for a pot of 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause_beside_the_input(game, text, cause):
    with pytest.raises(InputError, match=cause) as refused:
        game.read_strategy({"my-text": text}, "my-")
    assert refused.value.field == "text"
    with pytest.raises(InputError, match=cause) as refused:
        Setup.read(type(game), Setup(game).parameters | {"pasted": text})
    assert refused.value.field == "pasted"


def test_a_pot_table_of_single_bets_is_the_same_however_it_is_spelled():
    game = Pot(3, 2, 6)
    for typed in ("table-1-2-1-4-02", "table-1-2.0-1x0.5-4to4-2"):
        assert game.character(typed).key == "table-1-2-1-4-2"
        assert [game.policy(typed)[pot, bet] for pot, bet in enumerate((1, 2, 1, 4, 2), 1)] == [1] * 5
    for typed in ("table-1-2-4-4-2", "table-1-2-0-4-2"):
        with pytest.raises(InputError, match="In row 3"):
            game.policy(typed)


def test_pasted_text_wins_over_the_other_inputs_and_survives_an_email():
    pasted = ' "Table-0.2to0.4_\r\n0.7to1" '
    assert Booth().read_strategy({"draw1": "junk", "text": pasted}) == "table-0.2to0.4_0.7to1"
    assert Booth().read_strategy({"draw1": "0.3", "text": " "}) == "cutoff-0.3"
    assert Setup.read(Booth, {"opponents": "never-redraws", "pasted": pasted}).opponents == "table-0.2to0.4_0.7to1"


def test_a_table_gives_way_to_new_rules():
    assert refit_strategy("table-0to0.2", Booth(), Booth(2, 3)) == "cutoff-0.8"


def test_a_game_without_tables_says_so_and_still_names_its_best_reply():
    assert HiLo().best_reply(("optimist", "optimist"), 0) == "equilibrium"
    with pytest.raises(InputError, match="Use equilibrium or optimist"):
        HiLo().tabulate(lambda position: {"lower": 1})
