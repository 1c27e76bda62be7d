import hashlib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from sqlalchemy import func, select

from engine.coaching.coach import hint
from engine.core.deal import fingerprint
from engine.games import GAMES
from server.storage.rounds import latest_round
from server.storage.schema import decisions, rounds, scores
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases

every_game = pytest.mark.parametrize("game", GAMES)
SETUPS = [
    "booth?players=10&draws=10",
    "booth?players=3&opponents=average-chaser&seat=2",
    "booth?opponents=cutoff&cutoff=62%25",
    "dice?sides=100&rolls=100&cost=$0,5",
    "dice?sides=2&rolls=1",
    "dice?mode=duel&sides=8",
    "dice?mode=duel&opponents=cash-rule",
    "pot?players=6&target=5&start=1&seat=6",
    "pot?players=2&target=37&opponents=finish-from&finish-from=20",
    "pot?opponents=logit&seat=3",
]


def count(database, table):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def stored_round(database):
    with database.read() as connection:
        return latest_round(connection, connection.scalar(select(rounds.c.table_key))).round


def test_every_game_is_one_click_from_home(visitor):
    home = visitor.get("/")
    for game in GAMES:
        assert 'id="table"' in visitor.get(home.link(f"/play/{game}")).html


@pytest.mark.parametrize("setup", [*GAMES, *SETUPS])
@pytest.mark.slow
def test_rounds_play_to_a_ledger_that_adds_up(visitor, setup):
    if "Just tell me" in visitor.get(f"/play/{setup}").text:  # Until then the dice's ledger hides the price.
        visitor.press("tell", "1")
        visitor.get(f"/play/{setup}")
    for choice in range(4):
        visitor.submit()
        page = visitor.finish_round(choice)
        entries = re.search(r"Worth at the start(\S+) Luck(\S+) Cost of decisions(\S+) Result= (\S+)", page.text)
        start, luck, cost, result = (float(re.sub("[$,]", "", entry).replace("−", "-")) for entry in entries.groups())
        assert start + luck + cost == pytest.approx(result)
    assert "in 4 rounds" in page.text


@every_game
def test_the_verdict_comes_before_the_outcome_and_is_stored(visitor, database, game):
    visitor.reach_decision(f"/play/{game}")
    page = visitor.move()
    with database.read() as connection:
        assert page.grades == connection.scalars(select(decisions.c.grade)).all()
    assert page.html.index("data-grade") < page.html.index('class="stage')


def test_verdicts_are_newest_first(visitor):
    visitor.reach_decision("/play/dice")
    for _ in range(3):
        page = visitor.submit(action="roll")
    assert re.findall(r"on roll (\d) you chose", page.text) == ["3", "2", "1"]


@every_game
def test_a_form_sent_twice_counts_once(visitor, database, game):
    form = visitor.reach_decision(f"/play/{game}").form()
    move = {"action": (form.values("action") or ["1"])[-1]}
    first = visitor.submit(form, htmx=True, **move)
    second = visitor.submit(form, htmx=True, **move)
    assert "already been played" in second.text
    assert second.form().fields["turn"] == first.form().fields["turn"]
    assert count(database, decisions) == 1


@pytest.mark.slow
def test_simultaneous_taps_count_once(app, visitor, database):
    form = visitor.reach_decision("/play/dice").form()

    def tap(_):
        twin = Visitor(app)
        twin.client.set_cookie("oddsmith", visitor.client.get_cookie("oddsmith").value)
        return twin.submit(form, action="roll").status

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(tap, range(16))) == {200}
    assert count(database, decisions) == 1


def test_a_second_start_does_not_redraw(visitor, database):
    start = visitor.get("/play/booth").form()
    visitor.submit(start)
    dealt = stored_round(database)
    visitor.submit(start)
    assert (stored_round(database), count(database, rounds)) == (dealt, 1)


@every_game
@pytest.mark.slow
def test_a_restart_keeps_the_round_and_its_open_form(visitor, start_app, game):
    before = visitor.reach_decision(f"/play/{game}")
    visitor.move_to(start_app())
    assert visitor.get(f"/play/{game}").text == before.text
    visitor.page = before
    assert len(visitor.move().grades) == 1


def test_nothing_hidden_reaches_the_browser_early(visitor, database):
    first = visitor.get("/play/booth?draws=3")
    promised = visitor.get(first.link("/fair")).text
    page = visitor.submit(first.form())
    played = stored_round(database)
    with visitor.client.session_transaction() as session:
        assert set(session) == {"_permanent", "week", "player", "device", "csrf_token"}
    during = visitor.client.get(page.link("/fair")).text
    assert played.seed not in page.html + during
    assert fingerprint(played.seed) in during
    assert re.findall(r"0\.\d{3,}", page.text) == [f"{played.state[0].held:.3f}"] * 2
    assert fingerprint(played.seed) in promised
    with database.read() as connection:
        assert visitor.client.get(f"/fair/{connection.scalar(select(rounds.c.token))}").status_code == 404
    assert played.seed in visitor.get(visitor.finish_round().link("/fair/")).text


@every_game
@pytest.mark.slow
def test_the_lines_on_the_fairness_page_redo_the_round(visitor, database, game):
    visitor.reach_decision(f"/play/{game}")
    page = visitor.get(visitor.finish_round().link("/fair/"))
    code = unescape(re.search(r'<code id="check">(.*?)</code>', page.html, re.S)[1])
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    played = stored_round(database)
    draws = [f"{chance.label} {fraction}" for chance, fraction in played.draws().items()]
    assert printed.splitlines() == [hashlib.sha256(played.seed.encode()).hexdigest(), *draws]


def test_nobody_can_move_in_anothers_round(app, visitor, database):
    form = visitor.reach_decision("/play/booth").form()
    other = Visitor(app)
    other.get("/play/booth")
    assert other.submit(form, action="keep").status == 400
    other.get("/play/booth")
    other.submit(turn=form.fields["turn"], action="keep")
    assert count(database, decisions) == 0


@every_game
def test_a_hint_nudges_then_reveals_survives_a_reload_and_is_not_scored(visitor, database, game):
    form = visitor.reach_decision(f"/play/{game}").form()
    visitor.submit(form, hint="1")
    visitor.submit(form, hint="1")
    nudged = visitor.get(f"/play/{game}")
    assert nudged.form().values("hint") == ["2"]
    played = stored_round(database)
    nudge, answer = (hint(played.setup, played.view(0), level) for level in (1, 2))
    assert nudge in nudged.text
    assert answer not in nudged.text
    assert answer in visitor.press("hint", "2").text
    assert "not scored" in visitor.move().text
    assert (count(database, decisions), count(database, scores)) == (1, 0)


@pytest.mark.parametrize("typed", [" 11 ", "+11", "１１", "11.0"])
def test_bets_are_read_as_people_type_them(visitor, typed):
    visitor.reach_decision("/play/pot")
    assert visitor.submit(action=typed).grades == ["best"]


@pytest.mark.parametrize("typed", ["0", "21", "1.5", "eleven", "nan", "\x00", '"><b>', "9" * 5000])
def test_a_bad_bet_gets_a_message_and_changes_nothing(visitor, database, typed):
    visitor.reach_decision("/play/pot")
    before = stored_round(database)
    page = visitor.submit(action=typed)
    assert page.status == 422
    assert "Your bet must be a whole number from 1 to 20." in page.text
    assert page.form().fields["action"] == typed[:40]
    assert stored_round(database) == before


def test_a_bet_can_be_previewed_without_javascript(visitor, database):
    visitor.reach_decision("/play/pot")
    page = visitor.press("draft", "19")
    assert "Tails 1 Heads 39" in page.text
    assert (page.form().fields["action"], count(database, decisions)) == ("19", 0)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("booth?players=11&draws=3", "from 2 to 10"),
        ("dice?cost=7", "$0 to $6"),
        ("dice?mode=duel&rolls=21", "from 2 to 20"),
        ("pot?start=50&target=40", "from 1 to 39"),
        ("pot?seat=4", "from 1 to 3"),
        ("pot?opponents=logit&target=50", "all-but-one"),
        ("booth?opponents=cutoff&cutoff=2", "from 0 to 1"),
        ("booth?opponents=cutoff-7", "from 0 to 1"),
    ],
)
def test_unusable_rules_come_back_in_their_form_with_the_range(visitor, query, message):
    page = visitor.get(f"/play/{query}")
    assert page.status == 422
    assert message in re.search(r'class="complaint".*?>(.*?)</p>', page.html)[1]


def test_the_rules_form_keeps_what_was_typed(visitor):
    fields = visitor.get("/play/booth?players=eleven&draws=3").form().fields
    assert (fields["players"], fields["draws"]) == ("eleven", "3")
    assert "Your 3 rivals" in visitor.submit(players="4").text


@every_game
def test_a_stale_move_without_javascript_is_said_once(visitor, game):
    form = visitor.reach_decision(f"/play/{game}").form()
    move = {"action": (form.values("action") or ["1"])[-1]}
    assert "already been played" not in visitor.submit(form, **move).text
    assert "already been played" in visitor.submit(form, **move).text
    assert "already been played" not in visitor.get(f"/play/{game}").text


@pytest.mark.parametrize("htmx", [False, True])
@pytest.mark.parametrize("typed", ["50", "0", "-3", "lots"])
def test_a_hint_keeps_an_impossible_bet_and_says_what_is_allowed(visitor, typed, htmx):
    visitor.reach_decision("/play/pot")
    page = visitor.submit(htmx=htmx, hint="1", action=typed)
    assert "Tails ? Heads ?" in page.text
    assert page.form().fields["action"] == typed
    assert "from 1 to 20" in page.text
    assert "Tell me" in page.text


def test_a_previewed_bet_is_forgotten_once_the_game_has_moved_on(visitor):
    visitor.reach_decision("/play/pot")
    preview = visitor.press("draft", "19").response.request.full_path
    assert visitor.get(preview).form().fields["action"] == "19"
    visitor.submit(action="1")
    assert visitor.get(preview).text == visitor.get("/play/pot").text


def test_the_stage_shows_the_fees_behind_a_loss(visitor):
    visitor.reach_decision("/play/dice?cost=4")
    assert "no fees paid" in visitor.page.text
    for _ in range(3):
        page = visitor.submit(action="roll")
    assert "$12.00 paid in fees" in page.text
    face = int(re.search(r"Bank \$(\d)", page.text)[1])
    page = visitor.submit(action="bank")
    assert "$12.00 paid in fees" in page.text
    assert f"You lose ${12 - face}.00." in page.text


@pytest.mark.slow
def test_luck_reads_the_same_in_the_ledger_and_the_tally(visitor):
    visitor.get("/play/dice")
    visitor.press("tell", "1")  # A newcomer's luck is kept back, as it would give the price away.
    for sides in range(4, 21):
        visitor.reach_decision(f"/play/dice?sides={sides}&rolls=3")
        in_tally, in_ledger = re.findall(r"Luck ([+−]?\$[\d.]+)", visitor.finish_round(choice=1).words)
        assert in_tally == in_ledger


def test_junk_in_a_preview_address_stays_text(visitor):
    turn = visitor.reach_decision("/play/pot").form().fields["turn"]
    for junk in ("\x00", '"><b>', "nan", "9" * 5000):
        page = visitor.get("/play/pot", query_string={"turn": turn, "draft": junk, "ask": junk})
        assert page.status == 200
        assert page.form().fields["action"] == junk[:40]
