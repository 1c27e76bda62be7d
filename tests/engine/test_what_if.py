"""Replaying a deal with another choice, and judging a rival's move."""

from random import Random

import pytest

from engine.booth.game import Booth
from engine.coaching.coach import best_actions
from engine.coaching.rivals import explain_moves, moves_to_explain
from engine.coaching.rounds import Round
from engine.coaching.what_if import on_same_deal, other_choice
from engine.core.deal import Chance, SeededDeal
from engine.core.setup import Setup

SETUPS = ["booth?players=3&draws=3", "dice?cost=0.5", "dice?mode=duel&seat=2", "pot?target=12&start=5&seat=2"]


def best(played, seat):
    return best_actions(played.setup_for(seat).analysis.values(played.view(seat)), played.game.scale)[0]


def finished(played, choose):
    while not played.over:
        seat = played.to_move[0]
        played = played.decide(seat, choose(played, seat))
    return played


@pytest.mark.parametrize("key", SETUPS)
def test_the_replay_is_the_round_that_the_other_choice_would_really_have_made(key):
    setup = Setup.from_key(key)
    seat = setup.seat
    chance = Random(key)
    for seed in map(str, range(15)):
        begun = Round.begin(setup, seed)
        if begun.over:
            continue
        action = chance.choice(setup.game.actions(begun.view(seat)))
        other = other_choice(setup, begun.view(seat), action)
        if other is None:
            continue
        played = finished(begun.decide(seat, action), best)
        assert on_same_deal(played, seat, 0, action).end == played.state
        assert on_same_deal(played, seat, 0, other).end == finished(begun.decide(seat, other), best).state


def test_another_person_does_as_they_did():
    played = finished(Round.begin(Setup(Booth()), "seed", people=(0, 1)), lambda *_: "redraw")
    mine, theirs = on_same_deal(played, 0, 0, "keep").end
    assert mine.draws == played.state[0].draws[:1]
    assert theirs == played.state[1]


def test_a_round_in_play_gives_nothing_away():
    played = Round.begin(Setup(Booth(draws=3)), "seed").decide(0, "redraw")
    assert moves_to_explain(played, 0, 0) == []
    with pytest.raises(ValueError, match="secret"):
        on_same_deal(played, 0, 0, "keep")


def test_a_rival_who_keeps_anything_pays_against_a_sound_player_and_not_against_its_own_kind():
    seed = next(seed for seed in map(str, range(99)) if SeededDeal(seed).draw(Chance("seat 2 draw 1")) < 0.4)
    played = Round.begin(Setup.from_key("booth?opponents=cutoff-0"), seed).decide(0, "keep")
    [move] = explain_moves(played, moves_to_explain(played, 0, 0))
    cutoff = (5**0.5 - 1) / 2
    keeping = cutoff * move.position["number"]
    drawing_again = cutoff / 2 + (1 - cutoff) ** 2 / 2
    assert (move.action, move.best) == ("keep", ("redraw",))
    assert move.cost == pytest.approx(drawing_again - keeping)
