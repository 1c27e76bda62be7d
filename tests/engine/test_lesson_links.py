"""A habit's "See why in the lesson" opens a step at which the habit's own answer is marked wrong."""

from functools import partial

import pytest

from engine.coaching import coach
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.diagnosis import diagnose


def cutoff_player(cutoff, rules):
    """Its play, and its answer to each step that asks about a cutoff or a number in hand."""
    numbers = [round(0.3 + 0.17 * n % 0.69, 3) for n in range(90)]
    moves = [
        (rules[n % len(rules)], {"draw": 1, "number": number}, "keep" if number >= cutoff else "redraw")
        for n, number in enumerate(numbers)
    ]
    answers = dict.fromkeys(("average", "indifference", "golden"), str(cutoff))
    answers["winning"] = "Keep it: it is above average" if cutoff <= 0.55 else "Draw again: 0.55 usually loses"
    answers["transfer"] = "Keep it: it is above 0.618" if cutoff <= 0.65 else "Draw again, as I would at any table"
    return moves, answers


def bar_player(bars, **rules):
    """Banks from these faces, roll by roll."""
    spots = [(roll, face) for roll in range(1, 6) for face in range(2, 7)] * 4
    moves = [
        (rules, {"roll": roll, "face": face}, "bank" if face >= bars[roll - 1] else "roll") for roll, face in spots
    ]
    answers = {
        "one-more": str(bars[-1]),
        "three": str(sum(face if face >= bars[-2] else 4.25 for face in range(1, 7)) / 6),
        "five": str(next(roll for roll, bar in enumerate((*bars, 1), 1) if bar <= 5)),
        "duel": "Bank it, as I would for cash" if bars[2] <= 5 else "Roll on for a 6",
        "transfer": "6",  # The lowest face above a ten-sided die's average, with no thought for the fee.
    }
    return moves, answers


def betting_player(bet):
    """`bet` takes the pot, and the worth of handing over each pot."""
    standard = Setup.read(GAMES["pot"], {}).analysis.handover
    pair = Setup.read(GAMES["pot"], {"players": "2", "target": "20", "start": "15"}).analysis.handover
    moves = [({}, {"pot": pot}, str(bet(pot, standard))) for pot in range(5, 100)]
    answers = {
        "all-in": str(round(100 * (1 + standard[1]) / 2)),  # It takes betting all to be as good as keeping a chip.
        "finish": f"Bet {bet(80, standard)}",
        "carry-over": f"Bet {bet(15, pair)}",
        "transfer": str(bet(20, standard)),
    }
    return moves, answers


def best_on_heads(pot, handover):
    return max(range(1, pot), key=lambda bet: handover[min(pot + bet, len(handover) - 1)])


PLAYERS = [
    ("booth", "settles", partial(cutoff_player, 0.4, [{}])),
    ("booth", "settles", partial(cutoff_player, 0.5, [{}])),
    ("booth", "settles", partial(cutoff_player, 0.565, [{}])),
    ("booth", "settles", partial(cutoff_player, 0.62, [{"players": "5"}])),
    ("booth", "greedy", partial(cutoff_player, 0.8, [{}])),
    ("booth", "one-cutoff", partial(cutoff_player, 0.62, [{}, {"players": "5"}])),
    ("booth", "one-cutoff", partial(cutoff_player, 0.7, [{}, {"players": "5"}])),
    ("dice", "banks-early", partial(bar_player, (4, 4, 4, 4, 4))),
    ("dice", "banks-early", partial(bar_player, (5, 5, 5, 5, 4))),
    ("dice", "banks-early", partial(bar_player, (6, 5, 4, 4, 4))),
    ("dice", "holds-out", partial(bar_player, (6, 5, 5, 5, 5))),
    ("dice", "holds-out", partial(bar_player, (6, 6, 6, 6, 6))),
    ("dice", "holds-out", partial(bar_player, (6, 6, 5, 5, 5))),
    ("dice", "one-bar", partial(bar_player, (5, 5, 5, 5, 5))),
    ("dice", "cash-in-duel", partial(bar_player, (6, 5, 5, 5, 4), mode="duel")),
    ("dice", "ignores-fee", partial(bar_player, (6, 5, 5, 5, 4), cost="0.75")),
    ("pot", "all-in", partial(betting_player, lambda pot, _: pot)),
    ("pot", "all-but-one", partial(betting_player, lambda pot, _: pot - 1)),
    ("pot", "half", partial(betting_player, lambda pot, _: pot // 2)),
    ("pot", "timid", partial(betting_player, lambda *_: 1)),
    ("pot", "ignores-tails", partial(betting_player, best_on_heads)),
]


def decide(kind, rules, position, action):
    setup = Setup.read(kind, rules)
    return Decision.of(setup, coach.judge(setup, setup.game.view_at(position, 0), action))


@pytest.mark.parametrize(("game", "key", "player"), PLAYERS)
@pytest.mark.slow
def test_a_habit_links_to_a_step_that_marks_its_answer_wrong(game, key, player):
    kind = GAMES[game]
    moves, answers = player()
    habits = {habit.key: habit for habit in diagnose(kind, [decide(kind, *move) for move in moves]).habits}
    step = next(step for step in kind.lesson if step.slug == habits[key].lesson_step)
    assert key in step.refutes
    assert not step.pose(kind.from_rules({})).question.reply(answers[step.slug]).right


@pytest.mark.parametrize("game", GAMES)
def test_every_habit_is_tried_above_and_has_a_step(game):
    keys = set(GAMES[game].tutor().habit_keys)
    assert {key for name, key, _ in PLAYERS if name == game} == keys
    assert {key for step in GAMES[game].lesson for key in step.refutes} == keys
