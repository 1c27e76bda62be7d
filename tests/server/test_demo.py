import pytest
from sqlalchemy import func, select

from engine.booth.game import Booth
from engine.core.deal import Chance, SeededDeal
from engine.core.stopping import Hand
from engine.dice.game import Dice
from engine.games import GAMES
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


def dice_on_stage(page):
    return [int(label.split()[-1]) for label in page.attributes("aria-label") if label.startswith("A die showing")]


@pytest.mark.parametrize(
    ("query", "faces"),
    [
        ("steps=", []),
        ("steps=_2", [2]),
        ("steps=_2,_6", [2, 6]),
        ("steps=_2,_6,roll,_5", [5, 6]),
        ("steps=_2,_6,roll,_5,bank", [6, 5]),
        ("roll=2&face=5", [5]),
        ("mode=duel&rolls=2&steps=_2,_6,roll,_5", [6, 5]),
    ],
)
def test_each_roll_entered_by_hand_is_shown_at_once(visitor, query, faces):
    page = visitor.get(f"/lab/dice/demo?seed=1&draw_by=hand&{query}")
    assert dice_on_stage(page) == faces
    assert "gave up" not in page.text


def test_the_last_draw_stays_on_the_stage_when_the_turn_passes(visitor):
    number, rivals = (SeededDeal("7").draw(Chance(f"seat {draw}")) for draw in ("1 draw 2", "2 draw 1"))
    assert Booth().show(rivals) not in visitor.get("/lab/booth/demo?seed=7").text
    text = visitor.submit(action="redraw").text
    assert Booth().show(number) in text
    assert "Goldie must choose without seeing" in text


def test_a_rival_gives_up_a_roll_only_by_choosing_to():
    own, undecided, moved_on = Hand((2, 5)), Hand((6,)), Hand((1, 3))
    assert Dice().view((own, undecided), 0).hands[1] is None
    assert Dice().view((own, moved_on), 0).hands[1] == Hand((1,))


def test_switching_to_results_by_hand_keeps_the_rolls_so_far(visitor):
    page = visitor.get("/lab/dice/demo?seed=3&steps=roll")
    assert dice_on_stage(visitor.get(page.link("draw_by=hand"))) == dice_on_stage(page)
    assert "The class, roll 3" in visitor.submit(action="roll").text
