"""The lessons' figures, against values worked out by hand or by another route."""

import re
from fractions import Fraction
from itertools import product

import pytest

from engine.core.fields import InputError
from engine.core.messages import Text
from engine.games import GAMES
from engine.pot.teaching.lesson_endless import endless_losses
from engine.teaching.lesson import Choice
from tests.support.lesson_followers import danger

STEPS = {f"{key}/{step.slug}": (kind, step) for key, kind in GAMES.items() for step in kind.lesson}
GOLDEN = (5**0.5 - 1) / 2


def pose(name):
    kind, step = STEPS[name]
    return step.pose(kind.from_rules({}))


def dice_worth(rolls):
    """The best of every bank rule, each played over every run of the die."""
    runs = list(product(range(1, 7), repeat=rolls))
    banked = (
        sum(next(face for face, bar in zip(run, (*rule, 1), strict=True) if face >= bar) for run in runs)
        for rule in product(range(1, 7), repeat=rolls - 1)
    )
    return max(banked) / len(runs)


def test_the_steps_that_other_pages_link_to_exist_and_keep_their_order():
    linked = {
        "booth": "guess fresh average rival winning indifference golden transfer",
        "dice": "price last-roll one-more backwards three five fair duel transfer",
        "pot": "small all-in all-but-one finish two-bets sixty-seven equilibrium carry-over transfer",
    }
    for key, slugs in linked.items():
        assert [step.slug for step in GAMES[key].lesson if step.slug in slugs.split()] == slugs.split()
        assert GAMES[key].lesson[-1].slug == "transfer"


@pytest.mark.parametrize("name", STEPS)
@pytest.mark.slow
def test_every_question_can_be_answered_and_every_answer_gets_words(name):
    question = pose(name).question
    assert question.reply(question.answer).right
    if isinstance(question, Choice):
        replies = list(question.options.values())
        assert sum(reply.right for reply in replies) == 1
    else:
        low, high = question.field.low, question.field.high
        texts = range(low, high + 1) if question.field.kind == "whole" else [high * n / 200 for n in range(201)]
        replies = [question.reply(str(text)) for text in texts]
        assert all(reply.right for reply in replies) == question.opinion
    assert all(isinstance(reply.words, Text) for reply in replies)
    assert len({reply.words for reply in replies}) >= 3
    assert not any("{" in reply.words or reply.words[0].islower() for reply in replies)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("booth/fresh", "0.5"),
        ("booth/average", "0.5"),
        ("booth/rival", "25"),
        ("booth/indifference", f"{7 / 12:.3f}"),
        ("booth/golden", f"{GOLDEN:.3f}"),
        ("dice/last-roll", f"{dice_worth(1):.2f}"),
        ("dice/one-more", "4"),
        ("dice/backwards", f"{dice_worth(2):.2f}"),
        ("dice/three", f"{dice_worth(3):.2f}"),
        ("dice/five", "2"),
        ("dice/fair", f"{1709 / 324:.2f}"),
        ("dice/duel", "Roll on for a 6"),
        ("dice/transfer", "5"),
        ("pot/all-in", "50"),
        ("pot/all-but-one", "Bob, who is next"),
        ("pot/finish", "Bet 20"),
        ("pot/carry-over", "Bet 14"),
        ("pot/small", "1"),
        ("pot/lap", "3"),
        ("pot/danger", "Bet 1"),
        ("pot/transfer", "11"),
        ("booth/estimate", "20"),
    ],
)
def test_answers(name, answer):
    assert pose(name).question.answer == answer


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("booth/average", ["0.625"]),
        ("booth/winning", [f"{100 * (0.5 * 0.55 + 0.05):.1f}", f"{100 * (0.5 / 2 + 0.5**2 / 2):.1f}"]),
        ("booth/transfer", ["0.691", f"{100 * (0.691153 * 0.65) ** 2:.1f}"]),
        ("dice/five", [f"${277 / 54:.2f}", f"${89 / 18:.2f}", "6 on roll 1, 5 on rolls 2–4 and 4 on roll 5"]),
        ("dice/duel", ["6, 6, 6, 6 and then 5", "53.2"]),
        ("pot/all-but-one", ["23/31", "74.2", "Bob 17/31", "Carole 22/31"]),
        ("pot/two-bets", ["The 67 rule", "at least 34", "back to 67"]),
        ("pot/sixty-seven", ["55 of the 99 pots"]),
        ("pot/lap", ["1, 2 and 3", "3 + 2 × 1 = 5", "danger of 9"]),
        ("pot/transfer", ["1, 1, 2, 11, 17 and 23", "6 + 2 × 2 = 10", "11 and 15", f"73.0, 72.9, {73.0 - 1.6:.1f}"]),
        ("booth/estimate", [f"is {100 * 0.7**4:.0f} in 100", "beats 20"]),
    ],
)
def test_quoted_figures(name, figures):
    puzzle = pose(name)
    insight, reply = puzzle.insight, puzzle.question.reply(puzzle.question.answer)
    words = " ".join([reply.words, insight.why, insight.moral, *(chart.summary for chart in insight.charts)])
    assert [figure for figure in figures if figure not in words] == []


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("booth/average", "0.625", "only one is left"),
        ("booth/average", "0.7", "swap 0.600"),
        ("booth/average", "0.3", "keep 0.400"),
        ("booth/rival", "50%", "throws all those back"),
        ("booth/rival", "75", "How often below?"),
        ("booth/indifference", "0.5", "try higher"),
        ("booth/indifference", "0.7", "try lower"),
        ("booth/golden", "0.5", f"best reply is {7 / 12:.3f}"),
        ("dice/last-roll", "3", "starts at 1"),
        ("dice/last-roll", "21", "total"),
        ("dice/backwards", "7", "do not add up"),
        ("dice/backwards", "5", "only what you bank"),
        ("dice/backwards", "2.5", "not worth nothing"),
        ("dice/backwards", "161/36", "go back to your best roll"),
        ("dice/three", str((4.25 * 3 + 4 + 5 + 6) / 6), "banks a 4"),
        ("dice/three", str((3.5 * 4 + 5 + 6) / 6), "not $3.50"),
        ("dice/five", "1", "$5.13"),
        ("dice/transfer", "6", "were free"),
        ("dice/transfer", "7", "worse, not better"),
        ("pot/all-in", "67", "Only one player loses"),
        ("pot/small", "9", "What does tails leave?"),
        ("pot/lap", "1", "only the rows that are filled in"),
        ("pot/transfer", "10", "1, 1, 1, 1, 17, 17 and 21"),
        ("pot/transfer", "19", "a good bet already"),
        ("pot/transfer", "20", "lose on the spot"),
        ("booth/estimate", "1/4", "your own draw"),
        ("pot/sixty-seven", "41", "the rule's own bet"),
        ("pot/sixty-seven", "42", "empties the pot"),
    ],
)
@pytest.mark.slow
def test_a_likely_mistake_gets_its_own_reply(name, typed, words):
    reply = pose(name).question.reply(typed)
    assert not reply.right
    assert words in reply.words


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("booth/rival", "1/4"),
        ("booth/rival", "25/100"),
        ("booth/rival", "50/2"),
        ("pot/all-in", "1/2"),
        ("booth/indifference", "7/12"),
        ("booth/golden", "62%"),
        ("dice/backwards", "$4,25"),
        ("dice/three", "14 / 3"),
    ],
)
def test_a_right_answer_counts_however_it_is_written(name, typed):
    assert pose(name).question.reply(typed).right


@pytest.mark.parametrize("typed", ["", "1/0", "9/2", "nan", "half", "1/" + "9" * 5000])
def test_what_is_no_number_in_range_is_refused(typed):
    with pytest.raises(InputError, match="from 0 to 1"):
        pose("booth/golden").question.reply(typed)


def test_the_last_step_of_the_pot_accepts_just_the_bets_with_the_danger_that_it_asks_for():
    question = pose("pot/transfer").question
    dangers = {bet: danger(GAMES["pot"].from_rules({}), "equilibrium", 20, bet) for bet in range(1, 20)}
    assert f"just {min(dangers.values())}." in question.prompt
    for bet, count in dangers.items():
        reply = question.reply(str(bet))
        assert f"= {count}." in reply.words
        assert reply.right == (count == min(dangers.values()))


def test_the_two_equilibria_each_make_the_bet_that_is_called_best_at_their_table():
    game = GAMES["pot"].from_rules({})
    pot, sharps, lotties = map(int, re.findall(r"\d+", pose("pot/equilibrium").story))
    assert game.policy("equilibrium")[pot, sharps] > 0 == game.policy("logit")[pot, sharps]
    assert game.policy("logit")[pot, lotties] > 0 == game.policy("equilibrium")[pot, lotties]


def test_the_tipping_point_is_pictured_at_the_answer():
    (chart,) = pose("booth/indifference").insight.charts
    assert chart.series[-1].points[0] == pytest.approx((7 / 12, 3 / 8))
    assert "0.55" not in chart.summary


def test_with_no_target_all_but_one_gives_thirty_firsts():
    wins = [[1 - loss for loss in seat] for seat in endless_losses(3)]
    assert wins == [[Fraction(n, 31) for n in seat] for seat in ((11, 23), (27, 17), (24, 22))]


def test_the_pots_landmarks_shortlist_a_right_bet_and_each_wrong_bet_is_told_where_its_danger_lies():
    puzzle = pose("pot/transfer")
    assert "hand over 9, 21 or 23" in puzzle.story
    assert [puzzle.question.reply(bet).right for bet in ("1", "3", "11")] == [False, False, True]
    assert "10 on tails makes 8 of that danger, and 30 on heads makes 7" in puzzle.question.reply("10").words
    for bet in set(range(1, 20)) - {11, 15}:
        words = puzzle.question.reply(str(bet)).words
        total, tails, heads = map(int, re.search(r"= (\d+)\..* makes (\d+) of .* makes (\d+)\.", words).groups())
        assert total == tails + heads
        assert ("just 1 too high" in words) == (total == 11)


def test_every_bet_of_the_least_danger_beats_the_published_rule():
    puzzle = pose("pot/sixty-seven")
    replies = [puzzle.question.reply(str(bet)) for bet in range(1, 41)]
    dangers = [int(re.search(r"= (\d+)\.", reply.words)[1]) for reply in replies]
    assert f"least danger, {min(dangers)}, beats the rule" in puzzle.insight.why
    assert all(reply.right for reply, count in zip(replies, dangers, strict=True) if count == min(dangers))
