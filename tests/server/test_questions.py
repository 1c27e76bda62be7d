"""The three questions and the analysis board: where they are offered, what they say, and what they keep back."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from sqlalchemy import select

from engine.core.deal import Chance, SeededDeal
from engine.games import GAMES
from server.storage.schema import metadata, rounds
from tests.support import lived_in
from tests.support.classroom import HTMX, Teacher
from tests.support.web import Visitor

QUESTIONS = ("work-it-out", "what-if", "why-did-they")


def changed(link, **changes):
    address = urlsplit(link)
    return f"{address.path}?{urlencode(dict(parse_qsl(address.query)) | changes)}"


def ask_everything(person, page):
    """Each question on the page, as a page and as a fragment."""
    links = [link for link in page.attributes("href") if "/questions/" in link]
    assert {urlsplit(link).path.rpartition("/")[2] for link in links} >= set(QUESTIONS)
    answers = [person.get(link, headers=headers) for link in links for headers in ({}, HTMX)]
    assert {answer.status for answer in answers} == {200}
    return answers


def everything_stored(database):
    with database.read() as connection:
        return {table.name: connection.execute(select(table)).all() for table in metadata.sorted_tables}


def seeds(database):
    with database.read() as connection:
        return connection.scalars(select(rounds.c.seed)).all()


def mid_round(player, address):
    """A graded move in a round that goes on."""
    while True:
        player.reach_decision(address)
        player.move(1)
        if player.to_move:
            return player.page


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_every_page_with_a_graded_move_answers_and_changes_nothing(visitor, database, game):
    lived_in.play_everything(visitor, GAMES[game])
    pages = [visitor.finish_round()]
    pages.append(visitor.get(changed(visitor.page.link("/round/"), step=1)))
    pages.append(visitor.get(f"/review/{game}"))
    visitor.get(visitor.page.link("/again/"))
    pages.append(visitor.move())
    visitor.reach_decision(f"/drill/{game}?drill=practice")
    pages.append(visitor.move())
    before = everything_stored(database)
    for page in pages:
        ask_everything(visitor, page)
        here = page.response.request.full_path.removesuffix("?")
        assert here in visitor.get(page.link("/what-if")).attributes("href")
        assert visitor.get(visitor.page.link("/board")).status == 200
    assert everything_stored(database) == before


def test_the_algebra_waits_behind_work_it_out(visitor):
    teacher = Teacher(visitor.client.application).open_class()
    [student] = teacher.enrol("Ann")
    lived_in.start(teacher, "play", "dice")
    student.reach_decision(student.url)
    moved = student.move()
    assert "<math" not in moved.html
    assert "<math" in student.get(moved.link("/work-it-out")).html
    assert "/progress" not in student.page.attributes("href")


def test_a_round_in_play_keeps_its_deal_and_its_rivals_hidden(visitor, database):
    page = mid_round(visitor, "/play/booth?draws=4")
    answers = ask_everything(visitor, page)
    with database.read() as connection:
        seed = connection.scalar(select(rounds.c.seed).where(~rounds.c.finished))
    hidden = [SeededDeal(seed).draw(Chance(label)) for label in ("seat 2 draw 1", "seat 1 draw 3")]
    for answer in answers:
        assert seed not in answer.html
        assert not answer.attributes("data-rival-grade")
        assert "On this deal" not in answer.text
    for question in ("/what-if", "/why-did-they"):
        text = visitor.get(page.link(question)).text
        assert "when the round is over" in text
        assert not any(f"{number:.3f}" in text for number in hidden)
    visitor.get("/play/booth?draws=4")
    visitor.finish_round()
    assert "On this deal" in visitor.get(page.link("/what-if")).text
    assert f"{hidden[0]:.3f} on draw 1" in visitor.get(changed(page.link("/why-did-they"), anyway=1)).text


def test_the_pots_rivals_are_explained_at_once_but_its_coins_wait(visitor):
    visitor.reach_decision("/play/pot?opponents=minimum")
    page = visitor.submit(action="1")
    answer = visitor.get(page.link("/why-did-they"))
    assert len(answer.attributes("data-rival-grade")) == 2
    assert "Bob chose to bet 1" in answer.text
    assert "On this deal" not in visitor.get(changed(page.link("/what-if"), instead=7)).text
    assert "Instead: bet 7" in visitor.page.text


def test_a_drill_has_sample_deals_and_says_so(visitor):
    page = visitor.get("/questions/dice/what-if?roll=5&face=3&choice=bank")
    assert "no deal of its own" in page.text
    assert "Sample deal 1 $3.00" in page.words
    assert "On average $3.00 $3.50" in page.words


@pytest.mark.parametrize("activity", ["play", "tables", "ask"])
@pytest.mark.slow
def test_a_held_class_gets_no_answers_until_the_reveal(app, activity):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Ben")
    lived_in.start(teacher, activity, "booth", **({} if activity == "ask" else {"coach": "held"}))
    lived_in.take_part(students)
    ann = students[0]
    assert "/questions/" not in ann.look().html
    for question in (*QUESTIONS, "picture", "board"):
        assert ann.get(f"/questions/booth/{question}?draw=1&number=0.55&choice=keep").status == 403
    assert ann.get("/questions/dice/board").status == 200
    teacher.do("reveal")
    ask_everything(ann, ann.look())


@pytest.mark.slow
def test_a_sealed_deal_is_not_replayed_for_anyone_until_it_is_released(app, database):
    teacher = Teacher(app).open_class()
    [ann] = teacher.enrol("Ann")
    lived_in.start(teacher, "play", "booth", deals="same")
    page = ann.play_on()
    for person in (ann, Visitor(app)):
        for answer in ask_everything(person, page):
            assert not any(seed in answer.html for seed in seeds(database))
            assert "On this deal" not in answer.text
            assert not answer.attributes("data-rival-grade")
    teacher.do("reveal")
    teacher.do("end")
    assert "On this deal" in ann.get(page.link("/what-if")).text
    assert ann.get(page.link("/why-did-they")).attributes("data-rival-grade")


def test_a_newcomer_is_not_shown_the_rule(visitor):
    move = "draw=1&number=0.982&choice=keep"
    for question in (*QUESTIONS, "picture", "board"):
        page = visitor.get(f"/questions/booth/{question}?{move}")
        assert page.status == 200
        assert not re.search(r"0\.618|61\.8|break-even|<math", page.html), question
    visitor.get(f"/questions/booth/work-it-out?{move}")
    assert "In your head" in visitor.get(visitor.page.link("anyway")).text
    assert "<math" not in visitor.page.html
    assert "0.618" in visitor.get(f"/questions/booth/picture?{move}&back=/class/abcdefgh").text


def test_a_newcomer_is_warned_before_the_worths_of_other_positions(visitor):
    visitor.reach_decision("/play/dice")
    page = visitor.finish_round()
    assert "gives away much of the puzzle" in visitor.get(page.link("/what-if")).text
    warning = visitor.get(page.link("/why-did-they"))
    assert "give away much of the puzzle" in warning.text
    assert not warning.attributes("data-rival-grade")
    assert visitor.get(warning.link("anyway")).attributes("data-rival-grade")


def test_the_board_follows_the_position_and_the_choice(visitor):
    visitor.get("/questions/dice/board?roll=5&face=3&choice=bank")
    assert "Roll on $3.50 ★ Best Bank $3.00" in visitor.page.words
    assert "Bank $4.00 ★ Best Roll on $3.50" in visitor.submit(face="4").words
    assert "nothing to decide" in visitor.submit(roll="6").text
    assert visitor.submit(face="7").status == 422
    assert visitor.get("/questions/pot/board?pot=3&choice=19").form().fields["choice"] in ("1", "2", "3")


@pytest.mark.parametrize("back", ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere", "javascript:1"])
def test_the_way_back_stays_on_this_site(visitor, back):
    page = visitor.get(changed("/questions/dice/what-if?roll=1&face=3&choice=bank", back=back))
    assert "/play/dice" in page.attributes("href")
    assert back not in page.attributes("href")


def test_a_move_that_its_round_does_not_have_is_not_found(visitor):
    visitor.reach_decision("/play/booth")
    link = visitor.move().link("/what-if")
    for change in ({"step": 5}, {"seat": 2}, {"choice": "redraw"}, {"players": 3}, {"round": "nosuchround"}):
        assert visitor.get(changed(link, **change)).status == 404
