import pytest
from sqlalchemy import func, select

from engine.registry import GAMES
from tests.support.records import PLAYERS_TABLES


def follow(visitor, link_id):
    ids = visitor.page.html.split(f'id="{link_id}"')[1]
    return visitor.get(ids.split('href="')[1].split('"')[0].replace("&amp;", "&"))


def test_the_answer_stays_hidden_until_it_is_revealed(visitor):
    page = visitor.get("/lab/booth/demo?draw=1&number=55%25")
    assert "0.550" in page.text
    assert "wins 34" not in page.text
    assert "wins 34" in follow(visitor, "reveal").text
    visitor.submit(action="keep")
    assert visitor.page.grades == []
    assert follow(visitor, "grade").grades == ["mistake"]


def test_a_real_coin_is_entered_and_taken_back(visitor):
    visitor.get("/lab/pot/demo?pot=40&draw_by=hand")
    assert "Alice, toss 1" in visitor.submit(action="15").text
    assert "40 → 25" in visitor.submit(action="tails").text
    follow(visitor, "back")
    assert "40 → 55" in visitor.submit(action="heads").text


def test_a_real_die_must_have_that_face(visitor):
    visitor.get("/lab/dice/demo?sides=20&draw_by=hand")
    assert "from 1 to 20" in visitor.submit(action="21").text
    visitor.submit(action="17")
    assert "a 17 on roll 1" in visitor.submit(action="3").text


@pytest.mark.parametrize("query", ["", "?draw_by=hand"])
@pytest.mark.parametrize("game", GAMES)
def test_the_computer_plays_every_seat_and_nothing_is_recorded(visitor, database, game, query):
    visitor.get(f"/lab/{game}/demo{query}")
    while 'id="computer"' in visitor.page.html:
        follow(visitor, "computer")
    assert "The round is over" in visitor.page.text
    with database.read() as connection:
        assert not any(connection.scalar(select(func.count()).select_from(table)) for table in PLAYERS_TABLES)


@pytest.mark.parametrize(
    ("query", "message"),
    [("pot=100", "from 1 to 99"), ("seed=1&steps=21", "from 1 to 20"), ("seed=1&steps=20,_tails,1", "round is over")],
)
def test_an_impossible_demonstration_says_why(visitor, query, message):
    page = visitor.get(f"/lab/pot/demo?{query}")
    assert (page.status, message in page.text) == (422, True)
