"""Play my deal, through its forms."""

import re
import time
from dataclasses import replace

import pytest
from sqlalchemy import select

from engine.coaching.rounds import Round
from engine.core.setup import Setup
from engine.teaching.run import LIVES
from server.challenge import rules
from server.challenge.comparison import Side
from server.storage import schema
from server.storage.challenges import DAYS_OPEN
from server.storage.erasing import erase, mark_for_erasing
from server.storage.owners import hand_over
from tests.support.challenges import accept, challenge, play_out, play_rounds, send
from tests.support.records import all_records
from tests.support.running import Runner
from tests.support.web import Visitor


def column(database, visitor, wanted):
    table = wanted.table
    with database.read() as connection:
        return list(connection.scalars(select(wanted).where(table.c.owner == visitor.player_id).order_by(table.c.id)))


def let_days_pass(monkeypatch, days):
    later = time.time() + days * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)


@pytest.mark.both_databases
@pytest.mark.parametrize("game", ["booth", "dice", "dice?mode=duel", "pot"])
@pytest.mark.slow
def test_the_same_choices_meet_the_same_luck(app, database, visitor, game):
    url = challenge(visitor, game)
    friend = accept(app, url, "Ben")
    assert "A dead heat" in play_out(friend)[-1].text
    for wanted in (schema.decisions.c.position, schema.results.c.result):
        assert column(database, friend, wanted) == column(database, visitor, wanted) != []
    assert "Ben A dead heat" in visitor.get(url).words


@pytest.mark.parametrize("game", ["booth", "dice"])
@pytest.mark.slow
def test_whoever_gave_less_away_chose_better(app, database, visitor, game):
    url = challenge(visitor, game, rounds=4)
    visitor.submit(visitor.page.form("name"), name="<b>Ann")
    friend = accept(app, url, "Ben")
    result = play_out(friend, choice=1)[-1]
    ann, ben = (sum(column(database, person, schema.decisions.c.share)) for person in (visitor, friend))
    assert ann != ben
    assert ("You chose better!" if ben < ann else "<b>Ann chose better") in result.text
    assert f"You: {ben:.1%}" in result.text
    assert f"<b>Ann: {ann:.1%}" in result.text
    mirrored = visitor.get(visitor.get(url).link("friend="))
    assert ("Ben chose better" if ben < ann else "You chose better!") in mirrored.text
    assert sorted(mirrored.grades) == sorted(result.grades)
    assert len(result.grades) == sum(len(column(database, one, schema.decisions.c.id)) for one in (visitor, friend))


@pytest.mark.slow
def test_nothing_is_given_away_before_the_end(app, database, visitor):
    url = challenge(visitor)
    with visitor.client.session_transaction() as session:
        hidden = [session["player"], session["device"]]
    hidden += column(database, visitor, schema.rounds.c.token) + column(database, visitor, schema.rounds.c.seed)
    other = accept(app, url, "Cleo")
    play_out(other)
    peek = visitor.get(url).link("friend=")
    friend = Visitor(app)
    pages = [friend.get(url), friend.get(peek), friend.submit()]
    assert pages[0].text == pages[1].text
    assert not pages[0].attributes("data-position")
    *during, result = play_out(friend)
    for page in pages + during:
        assert not re.search("Cleo|friend chose|/fair/", page.html)
    assert not any(secret in page.html for secret in hidden for page in [*pages, *during, result])
    assert column(database, visitor, schema.rounds.c.seed)[0] in friend.get(result.link("/fair/")).text


@pytest.mark.slow
def test_a_friend_has_one_try_which_outlasts_a_restart(app, start_app, database, visitor):
    url = challenge(visitor)
    friend = Visitor(app)
    opening = friend.get(url).form()
    friend.submit(name="Ben")
    friend.finish_round()
    position = friend.submit().attributes("data-position")
    assert "Ben On round 2 of 3" in visitor.get(url).words
    assert "On round 2 of 3" in friend.get("/challenges").text
    friend.move_to(start_app())
    assert friend.submit(opening, name="Other").attributes("data-position") == position
    assert friend.get(url).attributes("data-position") == position
    result = play_out(friend)[-1]
    before = all_records(database)
    assert friend.submit(opening).text == result.text
    assert all_records(database) == before


def test_friends_are_told_apart_and_the_maker_finds_them_again(app, visitor, monkeypatch):
    monkeypatch.setattr(rules, "MOST_FRIENDS", 3)
    url = challenge(visitor)
    assert "up to 40 characters" in accept(app, url, "x" * 41).page.text
    for name in ("Sam", "Sam", ""):
        accept(app, url, name)
    assert "This challenge is full" in Visitor(app).get(url).text
    listing = visitor.get(visitor.get("/progress").link("/challenges"))
    assert "Taken by 3 friends" in listing.text
    assert "Sam (2)" in visitor.get(listing.link("/challenge/")).text


def test_only_friends_play_and_only_the_maker_changes_it(app, database, visitor):
    url = challenge(visitor)
    assert "expires in 14 days" in visitor.page.text
    assert visitor.page.attributes("class").count("note unreachable") == 1
    before = all_records(database)
    signing = visitor.page.form("name")
    signing.url = url
    assert "only your friends can play" in visitor.submit(signing, turn="start").text
    friend = Visitor(app)
    form = friend.get(url).form()
    for form.url in (f"{url}/name", f"{url}/withdraw"):
        assert friend.submit(form, name="Mal").status == 403
    form.url = "/challenges"
    assert friend.submit(form, last=column(database, visitor, schema.rounds.c.token)[0], rounds=1).status == 409
    assert all_records(database) == before


@pytest.mark.slow
def test_an_expired_link_lets_only_those_who_began_go_on(app, visitor, monkeypatch):
    url = challenge(visitor)
    let_days_pass(monkeypatch, DAYS_OPEN - 0.01)
    friend = accept(app, url, "Ben")
    let_days_pass(monkeypatch, 0.02)
    assert "This challenge has expired" in Visitor(app).get(url).text
    play_out(friend)
    assert "The link has expired" in visitor.get(url).text
    assert "Ben A dead heat" in visitor.page.words


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_withdrawn_deleted_or_broken_link_is_explained(app, database, visitor):
    withdrawn = challenge(visitor)
    friend = accept(app, withdrawn)
    move = friend.page.form()
    visitor.press("withdraw", "1")
    assert "This challenge is not here" in friend.submit(move).text
    deleted = challenge(visitor)
    with database.write() as connection:
        mark_for_erasing(connection, [visitor.player_id])
    erase(database)
    for url in (withdrawn, deleted, deleted[:-18], "/challenge/", "/challenge/%00"):
        assert "This challenge is not here" in friend.get(url).text
    assert "Taken" not in friend.get("/challenges").text


@pytest.mark.both_databases
@pytest.mark.slow
def test_challenges_and_tries_follow_their_records(app, database, visitor):
    url = challenge(visitor)
    ben = accept(app, url, "Ben")
    cleo = accept(app, url, "Cleo")
    play_out(ben)
    laptop = Visitor(app)
    tablet = Visitor(app)
    for old, new in ((visitor, laptop), (ben, tablet)):
        new.get("/challenges")
        with database.write() as connection:
            hand_over(connection, old.player_id, new.player_id)
    with database.write() as connection:
        mark_for_erasing(connection, [cleo.player_id])
    erase(database)
    assert "Ben A dead heat" in laptop.get(url).words
    assert "Cleo" not in laptop.page.text
    assert "A dead heat" in tablet.get(url).text
    with database.write() as connection:
        hand_over(connection, tablet.player_id, laptop.player_id)
    assert "Nobody has played it yet" in laptop.get(url).text


def test_a_second_tap_gives_the_same_link_and_new_ones_are_limited(visitor, monkeypatch):
    monkeypatch.setattr(rules, "NEW_CHALLENGES", replace(rules.NEW_CHALLENGES, burst=2))
    form = visitor.get(f"/round/{play_rounds(visitor, 'dice', 3)}").form("last")
    assert send(visitor, form) == send(visitor, form) != send(visitor, form, rounds=2)
    assert visitor.submit(form, rounds=3).status == 429


@pytest.mark.slow
def test_a_long_challenge_keeps_its_last_five_rounds_and_says_so(app, database, visitor):
    url = challenge(visitor, "dice", rounds=7)
    assert "they play just your last 5 rounds" in visitor.get(url).text
    friend = accept(app, url)
    play_out(friend)
    results = schema.results.c.result
    assert column(database, friend, results) == column(database, visitor, results)[-5:]


def test_a_hinted_round_is_left_out(visitor):
    form = visitor.get(f"/round/{play_rounds(visitor, 'dice', 1)}").form("last")
    visitor.reach_decision("/play/dice")
    visitor.press("hint", "1")
    replay = visitor.get(visitor.finish_round().link("/round/"))
    assert "Challenge a friend" not in replay.text
    last = replay.response.request.path.rpartition("/")[2]
    assert "There is no deal to send" in visitor.submit(form, last=last).text
    assert ", 1 round " in visitor.submit(form, last=last, rounds=5).words


def test_a_replay_has_the_rules_and_something_to_do(app, visitor):
    stranger = Visitor(app)
    page = stranger.get(f"/round/{play_rounds(visitor, 'dice?sides=8', 1)}")
    assert Setup.from_key("dice?sides=8").game.describe() in page.text
    assert "Challenge a friend" not in page.text
    assert ">Play this game<" in page.html.partition('class="button" href="/play/dice?sides=8"')[2][:20]


def test_a_round_that_was_cut_short_counts_as_far_as_both_played():
    begun = Round.begin(Setup.from_key("dice?rolls=4"), "seed")
    rolled = next(action for action in begun.game.actions(begun.view(0)) if not begun.decide(0, action).over)
    cut_short = whole = begun.decide(0, rolled)
    while not cut_short.over:
        cut_short = cut_short.stand_in(0)
    while not whole.over:
        whole = whole.decide(0, whole.game.actions(whole.view(0))[-1])
    maker = Side.of([cut_short], [whole])
    friend = Side.of([whole], [cut_short])
    assert len(whole.verdicts(0)) > 1
    assert (friend.mark, friend.given_away) == (maker.mark, maker.given_away)
    assert friend.rounds_ahead_of(maker) == maker.rounds_ahead_of(friend) == 0


@pytest.mark.parametrize("game", ["booth", "dice", "pot"])
@pytest.mark.slow
def test_a_friend_who_plays_well_beats_a_lost_run(app, game):
    maker = Runner(app)
    maker.get(f"/run/{game}")
    url = send(maker, maker.play_out(well=False)[-1].form("last"))
    friend = Runner(app)
    friend.get(url)
    result = friend.play_out()[-1]
    assert "You chose better!" in result.text
    assert "You: 0.0%" in result.text
    assert len([grade for grade in result.grades if grade not in ("best", "forced")]) >= LIVES


@pytest.mark.slow
def test_the_table_offers_its_last_five_rounds(visitor):
    play_rounds(visitor, "dice", 6)
    assert ", 5 rounds" in visitor.submit(visitor.page.form("last")).text
