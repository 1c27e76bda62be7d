"""A table of our own, through its forms."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from engine.games import GAMES
from server.friends.hosting import MOST_FRIENDS, OWN_TABLES
from server.storage import schema
from tests.server.classroom.conftest import wait
from tests.support.friends import Friend, gather, play_match
from tests.support.web import Visitor

__all__ = ["wait"]
pytestmark = pytest.mark.usefixtures("wait")
HOURS = 3600


def rows(database, query):
    with database.read() as connection:
        return connection.execute(query).all()


def count(database, table):
    return rows(database, select(func.count()).select_from(table))[0][0]


def seated_names(database, match):
    places, students, activities = schema.places, schema.students, schema.activities
    query = select(students.c.name).where(
        students.c.id == places.c.student_id, places.c.activity_id == activities.c.id, activities.c.number == match
    )
    return {name for (name,) in rows(database, query)}


@pytest.mark.both_databases
@pytest.mark.parametrize("rules", [*GAMES, "dice?mode=duel"])
@pytest.mark.slow
def test_friends_play_a_match_and_are_told_how_it_went(app, database, rules):
    ann, ben = gather(app, rules, "Ann", "Ben")
    assert "Ben" in ann.look().text
    assert "Waiting for Ann to start" in ben.look().text
    assert not ben.may_start
    ann.start()
    pages = [ann.page, ben.look(), *play_match(ann, ben), Visitor(app).get(ann.url)]
    assert not any(re.search("class|teacher|student|equilibrium", page.text, re.I) for page in pages)

    decisions, results, students = schema.decisions, schema.results, schema.students
    shares = {}
    for player, name in rows(database, select(students.c.id, students.c.name)):
        costs = rows(database, select(decisions.c.cost).where(decisions.c.player_id == player, decisions.c.weight > 0))
        best = sum(not cost for (cost,) in costs)
        ((total,),) = rows(database, select(func.sum(results.c.result)).where(results.c.player_id == player))
        takings = f"${total:.2f}" if rules == "dice" else f"{round(total, 2):g}"
        assert f"{name} {takings} {best} of {len(costs)}" in ben.look().words
        shares[name] = best / len(costs)
    verdict = "Nobody chose better" if shares["Ann"] == shares["Ben"] else f"{max(shares, key=shares.get)} chose best"
    assert verdict in ann.look().text
    assert re.search("wins the match|share the match", ann.page.text)


@pytest.mark.slow
def test_a_friend_keeps_their_colour_from_the_lobby_to_the_result(app):
    def tone_of_ben(page):
        return set(re.findall(r'tone-(\d)"(?:(?!</svg>).)*</svg>(?:<[^>]*>)*Ben', page.html, re.S))

    ann, ben = gather(app, "booth?players=3", "Ann", "Ben")
    (in_lobby,) = tone_of_ben(ann.look())
    assert tone_of_ben(ann.start()) == {in_lobby}
    play_match(ann, ben)
    assert tone_of_ben(ann.look()) == {in_lobby}


def test_the_code_works_at_join_and_leads_back(app):
    (ann,) = gather(app, "pot?players=4", "Ann")
    ben = Visitor(app)
    ben.get("/join")
    assert "up to 40 characters" in ben.submit(code=ann.code, name="B" * 41).text
    ben.get("/join")
    assert ben.submit(code=ann.code.lower(), name="<i>Ben").response.request.path == ann.url
    assert "<i>Ben" in ann.look().text
    assert "Computers fill 2 empty seats" in ann.page.text
    assert ben.get("/join").link("/table/") == ann.url


def test_it_is_no_class(app, database):
    (ann,) = gather(app, "booth", "Ann")
    assert ann.code not in ann.get("/teach").text
    ((table_id, key),) = rows(database, select(schema.rooms.c.id, schema.rooms.c.key))
    for address in (f"/class/{table_id}", f"/screen/{table_id}", f"/teach/{key}"):
        assert ann.get(address).status == 404


@pytest.mark.slow
def test_the_table_grows_to_seat_everyone(app, database):
    friends = gather(app, "booth", "Ann", "Ben", "Cat", "Dan")
    friends[0].start()
    assert seated_names(database, 1) == {"Ann", "Ben", "Cat", "Dan"}
    assert all(page.attributes("data-ending") for page in play_match(*friends)[-4:])


@pytest.mark.slow
def test_where_it_cannot_grow_friends_take_turns(app, database):
    ann, ben, cat = gather(app, "dice?mode=duel", "Ann", "Ben", "Cat")
    assert "There are 2 seats, so you take turns" in ann.look().text
    ann.start()
    assert "in line for the next one" in cat.look().text
    for _ in range(2):
        play_match(ann, ben, cat)
        ann.start()
    assert [seated_names(database, match) for match in (1, 2, 3)] == [{"Ann", "Ben"}, {"Cat", "Ann"}, {"Ben", "Ann"}]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_rematch_pressed_by_two_starts_once_and_seats_a_latecomer(app, database):
    ann, ben = gather(app, "booth", "Ann", "Ben")
    ann.start()
    old_move = ann.page.form()
    cat = Friend(app).arrive(ann.url, "Cat")
    assert not cat.may_start
    play_match(ann, ben)
    assert cat.poll()
    assert "Here now: Ann, Ben and Cat." in cat.page.text
    assert "Apprentice" not in ann.page.text
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda friend: friend.submit(friend.page.form("after")), (ann, ben)))
    assert count(database, schema.activities) == 2
    assert seated_names(database, 2) == {"Ann", "Ben", "Cat"}
    assert all("See how the last one ended" in page.text for page in pages)
    assert "was not counted" in ann.submit(old_move).text
    assert count(database, schema.rounds) == 5


def test_a_host_who_leaves_hands_over(app, database, wait):
    ann, ben, cat = gather(app, "booth", "Ann", "Ben", "Cat")
    ann.leave()
    assert ben.may_start
    assert not cat.may_start
    wait(130, cat)
    cat.start()
    assert seated_names(database, 1) == {"Cat"}


@pytest.mark.slow
def test_the_computer_covers_for_a_friend_who_goes(app, wait):
    ann, ben = gather(app, "booth", "Ann", "Ben")
    ann.start()
    ben.leave()
    for _ in range(20):
        ann.play_on()
        wait(4, ann)
    assert re.search(r"Ben \d no calls", ann.look().words)


def test_a_match_that_its_players_have_left_holds_nobody_up(app, database, wait):
    (ann,) = gather(app, "booth", "Ann")
    ann.start()
    ben = Friend(app).arrive(ann.url, "Ben")
    wait(130, ben)
    ben.start()
    assert seated_names(database, 2) == {"Ben"}


def test_a_seat_moves_to_a_second_device_only_once_it_is_idle(app, database, wait):
    ann, ben = gather(app, "booth", "Ann", "Ben")
    ann.start()
    phone = Friend(app)
    assert "I am Ben" not in phone.get(ann.url).text
    assert phone.submit(seat="2").status == 409
    wait(30, ann)
    phone.get(ann.url)
    assert "Ben" in phone.press("seat", "2").text
    assert 'id="table"' in phone.page.html
    assert "Sit down" in ben.look().text
    assert count(database, schema.students) == 2


@pytest.mark.slow
def test_a_full_table_says_so_until_someone_leaves(app):
    friends = gather(app, "booth", *(f"Friend {number}" for number in range(MOST_FRIENDS)))
    late = Friend(app).arrive(friends[0].url, "Late")
    assert late.page.status == 409
    assert "This table is full" in late.page.text
    friends[-1].leave()
    assert "Waiting for Friend 0" in late.arrive(friends[0].url, "Late").page.text


def test_a_second_tap_opens_no_second_table_and_many_are_refused(app):
    ann = Friend(app)
    assert ann.open_table("booth").url == ann.open_table("booth").url
    statuses = [ann.open_table(f"dice?sides={10 + more}").page.status for more in range(OWN_TABLES.burst)]
    assert statuses == [200] * (OWN_TABLES.burst - 1) + [429]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_table_closes_after_six_idle_hours_and_is_deleted(app, database, wait):
    (ann,) = gather(app, "booth", "Ann")
    assert "6 hours" in ann.look().text
    wait(5 * HOURS)
    ann.start()
    play_match(ann)
    wait(5 * HOURS)
    rematch = ann.look().form("after")
    wait(2 * HOURS)
    assert ann.submit(rematch).status == 404
    for address in (ann.url, ann.url[:11], "/table/%00"):
        assert ann.get(address).status == 404
        assert "It has closed, or some of the link is missing" in ann.page.text
    assert ann.code not in ann.get("/join").text
    assert "This table has closed" in ann.submit(code=ann.code).text
    Friend(app).open_table("pot")
    assert [count(database, table) for table in (schema.rooms, schema.rounds, schema.decisions)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"listening": ("127.0.0.1", 8000)}, "works only on this computer"),
        ({"listening": ("192.168.1.5", 8000)}, "on the same Wi-Fi, while"),
        ({"public_url": "https://games.example"}, "https://games.example/join"),
    ],
)
def test_the_lobby_says_where_its_link_works(app, start_app, settings, changes, words):
    page = Friend(start_app(replace(settings, **changes))).open_table("booth").page
    assert words in page.text
    assert ('class="qr"' in page.html) == ("--lan" not in page.text)
    assert ("Wi-Fi" in page.text) == ("listening" in changes)
