"""The table shows one score, folds the rest away, and is one tap from other rivals, other rules and the proof."""

import re
from html import unescape
from unittest.mock import patch

import pytest

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.mastery import mastery
from engine.teaching.tutor import EVIDENCE
from server.play import standing
from server.storage.decisions import recent_decisions
from tests.support.classroom import Teacher
from tests.support.player import join, play
from tests.support.web import Visitor

every_game = pytest.mark.parametrize("game", GAMES)
LONG_ROUND = "/play/dice?sides=100&rolls=40"
JARGON = re.compile(r"\b(equilibri|cutoff|gap\b|logit)", re.IGNORECASE)


def score_on(page):
    return tuple(map(int, re.search(r"(\d+) of (\d+) best calls?", page.text).groups()))


def links_in(page, part):
    inside = page.html.partition(f'<nav class="{part}"')[2].partition("</nav>")[0]
    return [unescape(url) for url in re.findall(r'href="(/play/[^"]*)"', inside)]


def make_best_call(visitor, **options):
    """In the standard booth, against Goldie."""
    held = float(re.search(r"0\.\d{3,}", visitor.reach_decision("/play/booth").text)[0])
    keep, redraw = visitor.page.form().values("action")
    return visitor.submit(action=keep if held > (5**0.5 - 1) / 2 else redraw, **options)


@pytest.mark.slow
def test_the_score_counts_best_calls_and_leaves_out_hinted_ones(visitor):
    grades = [play(visitor, 1).grades[0] for _ in range(7)]
    assert score_on(visitor.page) == (grades.count("best"), 7)
    visitor.reach_decision("/play/booth")
    visitor.submit(hint="1")
    assert score_on(visitor.move()) == (grades.count("best"), 7)


@pytest.mark.both_databases
@pytest.mark.slow
def test_the_score_catches_up_with_drills_and_joined_records(app, visitor, database):
    phone = Visitor(app)
    play(visitor, 2)
    play(phone, 3)
    visitor.reach_decision("/drill/booth")
    visitor.move()
    assert score_on(play(visitor, 1))[1] == 4
    join(phone, visitor)
    page = play(visitor, 1)
    with database.read() as connection:
        expected = mastery(GAMES["booth"], recent_decisions(connection, visitor.player_id, "booth", EVIDENCE))
    assert score_on(page) == (expected.best, 8)
    assert expected.goal in page.text


@pytest.mark.both_databases
def test_a_move_reads_no_past_decisions_for_the_score(visitor):
    play(visitor, 1)
    with patch.object(standing, "recent_decisions", side_effect=AssertionError):
        assert score_on(play(visitor, 5))[1] == 6


@pytest.mark.parametrize("htmx", [False, True])
def test_a_new_level_is_marked_on_the_call_that_earns_it(visitor, htmx):
    pages = [make_best_call(visitor, htmx=htmx) for _ in range(7)]
    marked = [score_on(page)[0] for page in pages if "New level: Apprentice!" in page.text]
    assert marked == [5]
    assert "level-up" not in visitor.submit().html


@pytest.mark.slow
def test_a_quiet_coach_keeps_the_score_and_the_new_level_for_the_end_of_the_round(visitor):
    visitor.get(LONG_ROUND)
    visitor.press("coach", "round")
    visitor.reach_decision(LONG_ROUND)
    while visitor.to_move:
        assert "best call" not in visitor.page.text
        visitor.submit(action="roll")
    assert "New level" in visitor.page.text
    assert '<details class="fold history" open>' in visitor.page.html


def test_the_reply_to_a_move_leaves_the_numbers_and_the_picture_until_they_are_asked_for(visitor):
    reply = make_best_call(visitor, htmx=True)
    assert "No choice cost you anything" in reply.text or "Par for the game" in reply.text
    assert [part for part in ("Accuracy", "Worth at the start", "<figure") if part in reply.html] == []
    picture, numbers = (visitor.get(url, headers={"HX-Request": "true"}) for url in reply.attributes("hx-get"))
    assert "<figure" in picture.html
    assert all(words in numbers.text for words in ("Worth at the start", "Accuracy is how close", "Skill", "Luck"))


@every_game
def test_the_fair_page_names_the_game_and_leads_back_before_during_and_after_a_round(visitor, game):
    address = f"/play/{game}?{'sides=20' if game == 'dice' else 'players=4'}"
    tables = [visitor.get(address), visitor.reach_decision(address), visitor.finish_round()]
    rules = GAMES[game].read(dict([address.partition("?")[2].split("=")]))
    for table in tables:
        assert not re.search(r"[0-9a-f]{64}", table.text)
        page = visitor.get(table.link("/fair"))
        assert f"{rules.title}: is it fair?" in page.text
        assert " ".join(rules.describe().split()) in page.text
        assert re.search(r"round's fingerprint [0-9a-f]{64}", page.words)
        assert page.link("/play/") == address


def ways_out(page):
    """A link that is only a query, as the language switch's are, stays on the page."""
    return re.findall(r'<a [^>]*href="([^"?][^"]*)"', page.html)


def test_the_fair_page_shows_no_false_fingerprint_and_leads_to_no_other_site(visitor):
    page = visitor.get("/fair?game=pot&this=Free+money&next=abc&back=//example.com")
    assert "round's fingerprint" not in page.text
    assert "example.com" not in " ".join([page.text, *ways_out(page)])
    assert visitor.get("/fair?game=chess").status == 200


def test_in_a_class_the_fair_page_leads_only_back_to_the_class(app):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "booth", rounds="3", coach="held")
    page = ann.get(ann.look().link("/fair"))
    assert re.search(r"Next round's fingerprint [0-9a-f]{64}", page.words)
    assert ways_out(page) == [ann.url]


@every_game
def test_every_preset_and_every_face_leads_to_a_table_without_jargon(visitor, game):
    presets = links_in(visitor.get(f"/play/{game}"), "presets")
    assert len(set(presets)) == len(GAMES[game].presets) + 1 > 2
    for preset in presets:
        for address in links_in(visitor.get(preset), "gallery") or [preset]:
            page = visitor.get(address)
            assert page.status == 200
            assert f'href="{address}"'.replace("&", "&amp;") in page.html
            assert JARGON.findall(page.text) == []
    assert visitor.get(page.link("/review/")).status == 200


def test_a_preset_keeps_the_rival_and_the_seat_only_where_they_fit():
    pot = GAMES["pot"]
    head_to_head = next(preset for preset in pot.presets if preset.rules == {"players": 2})
    kept = head_to_head.applied_to(Setup(pot.from_rules({}), "minimum", 1))
    reset = head_to_head.applied_to(Setup(pot.from_rules({}), "logit", 2))
    assert (kept.opponents, kept.seat) == ("minimum", 1)
    assert (reset.opponents, reset.seat) == ("equilibrium", 0)
