"""A newcomer finds the answer by playing, and hears of a habit once."""

import pytest

from engine.coaching.coach import judge
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.discovery import MANY_CHOICES, PLENTY_OF_CHOICES, line_played
from server.play.learner import still_to_discover
from server.storage.decisions import Origin, record_decision
from tests.support.player import join, play
from tests.support.web import Visitor

ANSWERS = {"booth": "0.618", "dice": "$5.27"}
# The booth's are phrases, since a dealt number may happen to be 0.618.
SPOILERS = {
    "booth": ("break-even 0.618", "cross at", "from 0.618", "is 0.618", "under 0.618", "over 0.618", "best rule"),
    "dice": ("start$5.27", "best rule", "settle only for"),
}
QUESTIONS = {"booth": "Where is your line?", "dice": "What would you pay to play?"}
HABIT = "Drill this habit"


def standard(game, **rules):
    return Setup(GAMES[game].from_rules(rules))


def verdict_on(setup, action, **position):
    return judge(setup, setup.game.view_at(position, 0), action)


def record_cutoff(database, visitor, cutoff, count):
    """That many choices in the booth, on numbers spread from 0.3 to 0.8."""
    visitor.get("/play/booth")
    player = visitor.player_id
    setup = standard("booth")
    keep, redraw = setup.game.actions(setup.game.view_at({"draw": 1, "number": 0.5}, 0))
    with database.write(player) as connection:
        for index in range(count):
            number = 0.305 + (index * 19 % 50) / 100
            verdict = verdict_on(setup, keep if number >= cutoff else redraw, draw=1, number=number)
            record_decision(connection, Origin(player, player, "play"), setup, verdict)


def is_newcomer(database, visitor, game="booth"):
    with database.read() as connection:
        return still_to_discover(connection, visitor.player_id, GAMES[game])


def guess(visitor, text, url="/play/booth/answer"):
    return visitor.submit(visitor.get(url).form("guess"), guess=text)


def end_with_a_slip(visitor):
    """Keeps every number until one was too low."""
    while not set(play(visitor, 1).grades) - {"best", "forced"}:
        pass
    return visitor.page


@pytest.mark.parametrize("game", SPOILERS)
@pytest.mark.slow
def test_nothing_gives_the_rule_away_until_the_newcomer_has_guessed(visitor, game):
    pages = [visitor.reach_decision(f"/play/{game}"), visitor.submit(hint="1"), visitor.submit(hint="2")]
    while QUESTIONS[game] not in visitor.page.text:
        assert "Just tell me" in visitor.page.text
        pages.append(play(visitor, 1, game))
    asked = visitor.page
    assert "turn" in asked.form().fields
    pages += [visitor.get(url) for url in ("/progress", f"/review/{game}", f"/review/{game}/rounds")]
    pages += [visitor.get(f"{asked.link('/round/')}&step=1"), visitor.reach_decision(f"/drill/{game}"), visitor.move()]
    answers = [url for url in asked.attributes("href") if "/questions/" in url and "work-it-out" not in url]
    pages += [visitor.get(url) for url in answers]
    for page in pages:
        assert not [words for words in SPOILERS[game] if words in page.text], page.text
    revealed = visitor.submit(asked.form("guess"), guess="0.7")
    assert all(label in revealed.text for label in ("Your guess", "Your play", ANSWERS[game]))
    visitor.reach_decision(f"/play/{game}")
    told = visitor.move().text
    assert "Just tell me" not in told
    assert any(words in told for words in SPOILERS[game])


def test_the_question_waits_for_the_end_of_a_round_and_for_a_quiet_coach(visitor, database):
    record_cutoff(database, visitor, 0.618, MANY_CHOICES)
    assert QUESTIONS["booth"] not in visitor.reach_decision("/play/booth").text
    visitor.press("coach", "asked")
    assert QUESTIONS["booth"] not in visitor.finish_round().text
    assert QUESTIONS["booth"] in visitor.press("ask", "1").text


def test_only_the_first_guess_counts_and_only_under_its_own_rules(visitor):
    form = visitor.get("/play/booth/answer?players=3").form("guess")
    visitor.submit(form, guess="0.7")
    assert "Your guess 0.700 The answer 0.691" in visitor.submit(form, guess="0.691").words
    assert "Your guess" not in visitor.get("/play/booth/answer").text


@pytest.mark.parametrize("junk", ["", "2", "nan", "<b>"])
def test_a_guess_that_is_no_line_is_refused(visitor, database, junk):
    page = guess(visitor, junk)
    assert page.status == 422
    assert "Your line must be a number from 0 to 1" in page.text
    assert is_newcomer(database, visitor)


@pytest.mark.parametrize("rules", ["", "rolls=1", "mode=duel", "sides=100&rolls=100&cost=12.5"])
def test_just_tell_me_needs_no_play_and_holds_for_one_game(visitor, database, rules):
    visitor.get(f"/play/dice?{rules}")
    assert "The answer" in visitor.press("tell", "1").text
    assert not is_newcomer(database, visitor, "dice")
    assert is_newcomer(database, visitor, "booth")


def test_the_pot_has_no_ceremony(visitor):
    assert "Just tell me" not in visitor.get("/play/pot").text
    assert visitor.get("/play/pot/answer").status == 404


@pytest.mark.parametrize("game", SPOILERS)
def test_reaching_the_answer_in_the_lesson_ends_the_secret(visitor, database, game):
    visitor.get(f"/learn/{game}/{GAMES[game].discovery.lesson_step}")
    assert ANSWERS[game] in visitor.submit(show="1").text
    assert not is_newcomer(database, visitor, game)


def test_plenty_of_play_ends_the_secret(visitor, database):
    record_cutoff(database, visitor, 0.5, PLENTY_OF_CHOICES - 1)
    assert is_newcomer(database, visitor)
    record_cutoff(database, visitor, 0.5, 1)
    assert not is_newcomer(database, visitor)


def test_a_guess_survives_the_joining_of_records(app, visitor):
    other = Visitor(app)
    play(visitor, 1)
    guess(other, "0.7")
    join(other, visitor)
    assert "Your guess 0.700" in visitor.get("/play/booth/answer").words


def test_the_line_played_spans_every_line_that_fits_best():
    assert line_played([(0.3, True), (0.9, True)], 0, 1) == (0, 0.3)
    assert line_played([(0.2, False), (0.5, True), (0.6, False), (0.8, True)], 0, 1) == (0.2, 0.8)


def test_a_duellist_who_rolled_on_with_the_top_face_is_given_no_line():
    setup = standard("dice", mode="duel")
    _, roll_on = setup.game.actions(setup.game.view_at({"roll": 1, "face": 6}, 0))
    decisions = [Decision.of(setup, verdict_on(setup, roll_on, roll=1, face=6))]
    assert dict(setup.game.discovery.reveal(setup, 5, decisions).figures)["Your play"] == "None"


def test_the_price_of_a_player_who_banks_only_sixes():
    setup = standard("dice")
    bank, roll_on = setup.game.actions(setup.game.view_at({"roll": 1, "face": 1}, 0))
    decisions = [
        Decision.of(setup, verdict_on(setup, bank if face == 6 else roll_on, roll=roll, face=face))
        for roll in range(1, 6)
        for face in range(1, 7)
    ]
    no_six = (5 / 6) ** 5
    figures = dict(setup.game.discovery.reveal(setup, None, decisions).figures)
    assert figures["Your play"] == f"${6 * (1 - no_six) + 3.5 * no_six:.2f}"


@pytest.mark.slow
def test_a_habit_is_told_once_and_its_cure_once(visitor, database):
    record_cutoff(database, visitor, 0.4, 45)
    told = end_with_a_slip(visitor)
    assert HABIT in told.text
    assert "It is best to keep from" not in told.text
    assert HABIT in visitor.get("/play/booth").text
    assert HABIT not in end_with_a_slip(visitor).text
    record_cutoff(database, visitor, 0.618, 50)
    for is_first in (True, False):
        visitor.reach_decision("/play/booth")
        visitor.submit(hint="2")  # So that the move, which may be a slip, is no evidence.
        page = visitor.finish_round()
        assert ("Well done" in page.text) == is_first


@pytest.mark.slow
def test_a_quiet_coach_tells_no_habit(visitor, database):
    record_cutoff(database, visitor, 0.4, 45)
    visitor.press("coach", "asked")
    assert not any(HABIT in play(visitor, 1, choice=1).text for _ in range(8))


def test_with_htmx_the_move_leaves_the_diagnosis_to_a_second_request(visitor, database):
    record_cutoff(database, visitor, 0.4, 45)
    while not [form for form in visitor.page.forms if "/news" in (form.url or "")]:
        actions = visitor.reach_decision("/play/booth").form().values("action")
        assert HABIT not in visitor.submit(htmx=True, action=actions[1]).text
    news = next(form for form in visitor.page.forms if "/news" in form.url)
    assert HABIT in visitor.submit(news, htmx=True).text
    visitor.reach_decision("/play/booth")
    assert visitor.submit(news, htmx=True).status == 204
