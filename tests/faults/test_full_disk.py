"""One script must not fill the disk, and a disk that is nearly full is no secret."""

from types import SimpleNamespace

import pytest

from server.challenge import rules
from server.plans import library
from server.storage import space
from server.web import limits, writes
from server.web.limits import Rate
from tests.support import challenges
from tests.support.classroom import Student, Teacher
from tests.support.legs.roster import RosterTeacher
from tests.support.plans import Planner
from tests.support.records import all_records, changed_tables
from tests.support.web import Visitor


@pytest.fixture
def allow(monkeypatch):
    """Leaves only that many goes."""
    return lambda module, name, goes: monkeypatch.setattr(module, name, Rate(name, goes, seconds=10**6))


def player_at(app, address):
    player = Visitor(app)
    player.client.environ_base["REMOTE_ADDR"] = address
    player.get("/play/booth")
    return player


def test_a_browser_beyond_its_limit_is_refused_alone_and_changes_nothing(app, database, visitor, allow):
    allow(writes, "OWN_WRITES", 1)
    form = visitor.reach_decision("/play/booth").form()
    before = all_records(database)
    refusal = visitor.submit(form, action="keep")
    assert (refusal.status, "Wait" in refusal.text) == (429, True)
    assert changed_tables(before, all_records(database)) == []
    assert Visitor(app).reach_decision("/play/booth").status == 200


def test_new_players_are_counted_by_address_and_ipv6_by_its_64(app, allow):
    allow(writes, "NEW_PLAYERS", 1)
    addresses = "2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1"
    players = [player_at(app, address) for address in addresses]
    assert [player.submit().status for player in players] == [200, 429, 200, 200, 429]
    assert players[0].move().status == 200


def test_an_address_has_a_limit_on_which_a_long_form_counts_for_more(app, allow):
    allow(writes, "SHARED_WRITES", 10)
    assert player_at(app, "192.0.2.1").submit(padding="x" * 9000).status == 200
    assert [player_at(app, address).submit().status for address in ("192.0.2.1", "192.0.2.2")] == [429, 200]


def test_a_hall_of_keen_players_on_one_address_is_never_refused(app, monkeypatch):
    """Each of 1,000 sends a form every 5 s for an hour, and then as many again arrive for the next lecture."""
    with app.test_request_context():
        for second in range(0, 3600, 5):
            monkeypatch.setattr(limits.time, "monotonic", lambda second=second: second)
            limits.take(writes.SHARED_WRITES, "the hall", "Refused", 1000)
        for rate in (writes.NEW_PLAYERS, limits.NEW_SEATS, rules.SHARED_CHALLENGES, writes.SHARED_WRITES):
            limits.spend(rate, "the hall", 2000)
            assert limits.wait_for(rate, "the hall") == 0


@pytest.mark.slow
def test_seats_plans_and_challenges_are_counted_by_address(app, allow):
    allow(limits, "NEW_SEATS", 2)
    allow(library, "NEW_PLANS", 1)
    allow(rules, "SHARED_CHALLENGES", 1)
    teacher = RosterTeacher(app).open_class()
    teacher.load("Ann Lee,007\nBo Li,008")
    assert "a lot of new students" in Student(app).join(teacher.code, "Cy").page.text

    Planner(app).open_class().with_every_type()
    late = Planner(app).open_class()
    assert "a lot of new plans" in late.submit(late.tab().form("occasion")).text

    challenges.challenge(Visitor(app), "pot")
    maker = Visitor(app)
    replay = maker.get(f"/round/{challenges.play_rounds(maker, 'pot', 1)}")
    assert "a lot of challenges" in maker.submit(replay.form("last")).text


def test_while_space_is_short_only_deleting_works_and_health_says_so(app, database, visitor, monkeypatch):
    def leave_free(free):
        monkeypatch.setattr(space.shutil, "disk_usage", lambda _: SimpleNamespace(total=2**40, free=free))
        space._is_short.cache_clear()

    teacher = Teacher(app).open_class()
    player = Visitor(app)
    form = player.reach_decision("/play/booth").form()
    visitor.reach_decision("/play/booth")
    leave_free(space.RESERVE // 2)
    for refusal in (player.submit(form, action="keep"), player.get("/healthz")):
        assert (refusal.status, "out of disk space" in refusal.text) == (503, True)
    for person, address in ((visitor, "/progress/delete"), (teacher, f"{teacher.url}/delete")):
        person.get(address)
        assert "deleted" in person.submit().text
    assert [len(all_records(database)[name]) for name in ("rooms", "rounds", "decisions")] == [0, 1, 0]
    leave_free(2 * space.RESERVE)
    assert (player.submit(form, action="keep").status, player.get("/healthz").status) == (200, 200)
