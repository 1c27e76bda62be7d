import re
from html import unescape
from math import ceil

import pytest
from sqlalchemy import func, update

from engine.coaching.coach import judge
from engine.core.setup import Setup
from engine.games import GAMES
from engine.pot.game import Pot
from server.storage.decisions import Origin, record_decision, score_of
from server.storage.schema import rounds
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases


def play_rounds(visitor, game, count, choice=1):
    for _ in range(count):
        visitor.reach_decision(f"/play/{game}")
        visitor.finish_round(choice)
    return visitor.page


@pytest.mark.parametrize("game", GAMES)
def test_a_stranger_replays_a_shared_round_with_its_verdicts_and_ledger(app, visitor, game):
    if "Just tell me" in visitor.get(f"/play/{game}").text:  # A newcomer's ledger keeps the price of the dice back.
        visitor.press("tell", "1")
    ended = play_rounds(visitor, game, 1)
    stranger, grades = Visitor(app), []
    page = stranger.get(ended.link("/round/"))
    while 'id="later"' in page.html:
        page = stranger.get(page.link(f"step={len(grades) + 1}"))
        grades += page.grades
    assert grades == ended.grades[::-1]
    assert re.search("Luck\\S+ Cost of decisions.*?Result= \\S+", ended.text)[0] in page.text
    assert page.forms == []
    assert visitor.player_id not in page.html


def words_for_the_player(page, rules):
    """In the text, and in what a screen reader reads. The rules speak to any reader, and must be there."""
    words = " ".join((*re.sub(r"<[^>]+>", " ", page.html).split(), *page.attributes("aria-label")))
    assert rules in unescape(words)
    return re.findall(r".{20}\byour?\b.{20}", unescape(words).replace(rules, ""), re.IGNORECASE)


@pytest.mark.parametrize("table", [*GAMES, "booth?draws=3", "dice?mode=duel", "dice?cost=0.5"])
@pytest.mark.slow
def test_a_strangers_replay_never_says_you(app, visitor, table):
    rules = Setup.from_key(table).game.describe()
    for choice in (0, 1, 0, 1):
        link = play_rounds(visitor, table, 1, choice).link("/round/")
        stranger, step = Visitor(app), 0
        while step == 0 or 'id="later"' in stranger.page.html:
            assert words_for_the_player(stranger.get(f"{link}&step={step}"), rules) == []
            step += 1
    assert "you chose" in visitor.get(f"{link}&step=1").text


def test_an_old_stored_reason_keeps_its_words_for_the_player_alone(app, visitor, database):
    link = play_rounds(visitor, "booth", 1).link("/round/") + "&step=1"
    old = func.replace(rounds.c.record, "Out of 100 games", "Out of your 100 games")
    with database.write() as connection:
        connection.execute(update(rounds).values(record=old))
    assert "Out of your 100 games" in visitor.get(link).text
    page = Visitor(app).get(link)
    assert "Out of 100 games" in page.text
    assert page.grades == visitor.page.grades


@pytest.mark.slow
def test_the_counts_match_the_lists_and_the_costliest_comes_first(visitor):
    play_rounds(visitor, "dice", 30)
    counts = dict(re.findall(r"(All|Blunder|Mistake|Inaccuracy|Close) (\d+)", visitor.get("/review/dice").text))
    assert int(counts["All"]) > 20
    for name, count in counts.items():
        query = "" if name == "All" else f"&grade={name}"
        pages = [visitor.get(f"/review/dice?page={number + 1}{query}") for number in range(ceil(int(count) / 20))]
        costs = [float(cost) for page in pages for cost in re.findall(r"cost you \$(\d+\.\d+)", page.text)]
        assert len(costs) == int(count)
        assert costs == sorted(costs, reverse=True)
    listed = [visitor.get(f"/review/dice/rounds?page={number}").text.count("Replay") for number in (1, 2)]
    assert listed == [20, 10]
    for url in ("/review/dice", "/review/dice/rounds"):
        last = re.search(r"Page 1 of (\d+)", visitor.get(url).text)[1]
        beyond = visitor.get(f"{url}?page=99").text
        assert beyond == visitor.get(f"{url}?page={last}").text
        assert f"Page {last} of {last}" in beyond


@pytest.mark.slow
def test_review_says_why_it_counts_more_than_progress(visitor):
    play_rounds(visitor, "booth", 4)
    assert "hinted" not in visitor.get("/review/booth").text
    for _ in range(3):
        visitor.reach_decision("/play/booth")
        visitor.submit(hint="1")
        visitor.finish_round()
    assert re.search("includes 3 hinted moves.* counts 4 decisions", visitor.get("/review/booth").text)
    assert "4 decisions without a hint" in visitor.get("/progress").text


def test_trying_again_hides_the_answer_takes_every_tie_and_leaves_the_score(app, visitor, database):
    visitor.get("/play/pot")
    setup, player = Setup(Pot()), visitor.player_id
    view = setup.game.view_at({"pot": 90}, 0)
    missed = judge(setup, view, "90")
    with database.write(player) as connection:
        record_decision(connection, Origin(player, player, "drill"), setup, missed)
    link = visitor.get("/review/pot").link("/again/")
    assert len(missed.best) > 1
    for bet in missed.best:
        assert "Best:" not in visitor.get(link).text
        assert visitor.submit(action=bet).grades == ["best"]
    with database.read() as connection:
        assert score_of(connection, player, "pot") == missed.score
    assert Visitor(app).get(link).status == 404


def test_the_coach_can_wait_for_the_end_of_the_round(visitor):
    visitor.get("/play/dice")
    visitor.press("coach", "round")
    visitor.submit()
    for _ in range(4):
        page = visitor.submit(action="roll")
        assert (page.grades, "Accuracy" in page.text, "<figure" in page.html) == ([], False, False)
    assert len(visitor.finish_round().grades) == 5


def test_the_coach_can_be_off_until_asked_in_every_game(visitor):
    visitor.get("/play/dice")
    visitor.press("coach", "asked")
    page = play_rounds(visitor, "booth", 1)
    assert (page.grades, "Cost of decisions" in page.text) == ([], False)
    page = visitor.press("ask", "1")
    assert (len(page.grades), "Cost of decisions" in page.text) == (1, True)
