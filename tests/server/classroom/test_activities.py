import re

import pytest
from sqlalchemy import select

from engine.games import GAMES
from server.storage.schema import rounds
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases

every_game = pytest.mark.parametrize("game", GAMES)
TELLS = ("data-grade", "<figure", "Accuracy", "accuracy", "Cost of", 'name="hint"', "/round/", "/lab/", "Out of 100")


def secrets_of(database):
    with database.read() as connection:
        return connection.execute(select(rounds.c.token, rounds.c.seed)).all()


def assert_tells_nothing(*pages):
    for page in pages:
        assert [tell for tell in TELLS if tell in page.html] == []


@every_game
@pytest.mark.slow
def test_a_class_plays_the_computer_and_sees_its_results(teacher, game):
    early = teacher.enrol("Ann")
    teacher.start("play", game, rounds="6")
    for choice, student in enumerate([*early, *teacher.enrol("Late")]):
        assert "your last round" in student.play_on(choice).text
    screen = teacher.screen()
    assert "2 of 2 finished" in screen.text
    assert screen.attributes("data-decisions") == [str(sum(float(row["weight"]) > 0 for row in teacher.export()))]
    teacher.do("reveal")
    assert all(words in early[0].look().text for words in ("How you did", "Class accuracy", "Luck against skill"))
    assert [row["rounds"] for row in teacher.export("students")] == ["6", "6"]


def test_no_round_can_be_played_beyond_the_last(teacher, database):
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "booth", rounds="1")
    form = ann.look().form()
    ann.play_on()
    ann.submit(form, turn="2.start")
    assert len(secrets_of(database)) == 1


@every_game
@pytest.mark.parametrize("activity", ["play", "tables"])
@pytest.mark.slow
def test_a_held_coach_leaks_through_no_page_or_hint(teacher, database, activity, game):
    (ann,) = teacher.enrol("Ann")
    teacher.set("leaderboard")
    teacher.start(activity, game, rounds="3", coach="held")
    ann.reach_decision(ann.url)
    for level in "12":
        assert "Hint" not in ann.submit(hint=level).text
    assert_tells_nothing(ann.move(1), ann.submit(ask="1", htmx=True), ann.play_on(1), teacher.screen())
    assert "Nothing here yet" in ann.get("/progress").text
    for token, _ in secrets_of(database):
        assert ann.get(f"/round/{token}").status == ann.get(f"/fair/{token}").status == 404
    teacher.do("reveal")
    assert ann.look().grades
    assert ann.get(ann.page.link("/round/")).status == 200


@pytest.mark.slow
def test_the_same_deals_keep_their_seeds_until_the_end(teacher, database):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("play", "booth", rounds="3", deals="same")
    pages = [student.play_on().html for student in students]
    teacher.do("reveal")
    dealt = secrets_of(database)
    assert (len(dealt), len({seed for _, seed in dealt})) == (6, 3)
    assert not any(seed in page for _, seed in dealt for page in (*pages, students[0].look().html))
    assert students[0].get(f"/fair/{dealt[0].token}").status == 404
    teacher.do("end")
    assert dealt[0].seed in students[0].get(f"/fair/{dealt[0].token}").text


def test_a_pause_stops_moves_and_a_resume_gives_the_position_back(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "dice")
    before = ann.reach_decision(ann.url)
    teacher.do("pause")
    assert "not counted" in ann.submit(before.form(), action="bank").text
    teacher.do("resume")
    assert (ann.look().text, teacher.export()) == (before.text, [])


def test_polls_get_204_until_something_of_their_own_changes(teacher):
    ann, ben = teacher.enrol("Ann", "Ben")
    assert not ann.poll()
    teacher.start("play", "booth")
    assert ann.poll()
    ben.play_on()
    teacher.enrol("Cy")
    assert not ann.poll()
    ann.submit(htmx=True)
    assert not ann.poll()


@pytest.mark.parametrize("activity", ["play", "ask", "tables", "tournament"])
def test_a_restart_in_mid_activity_resumes_everything(teacher, start_app, activity):
    (ann,) = teacher.enrol("Ann")
    teacher.start(activity, "dice")
    before = ann.look() if activity == "tournament" else ann.reach_decision(ann.url)
    restarted = start_app()
    for person in (ann, teacher):
        person.move_to(restarted)
    assert not ann.poll()
    assert ann.move().text != before.text
    assert "Revealed" in teacher.do("reveal").text


@pytest.mark.slow
def test_the_class_votes_talks_votes_again_and_learns_the_answer(teacher):
    students = teacher.enrol("Ann", "Ben", "Cy")
    teacher.start("ask", "booth", number="55%")
    form = students[0].look().form()
    for student, choice in zip(students, (0, 0, 1), strict=True):
        student.play_on(choice)
    assert "You voted to keep" in students[0].submit(form, action="redraw").text
    assert "3 of 3 voted" in teacher.screen().text
    assert "Draw again" not in teacher.screen().text
    teacher.do("votes")
    assert re.search("Keep 2 +Draw again 1", teacher.screen().text)
    assert_tells_nothing(teacher.screen(), students[0].look())
    assert "38.2" not in teacher.screen().html + students[0].page.html
    teacher.do("again")
    assert "not counted" in students[0].submit(form, action="keep").text
    for student in students:
        student.play_on(1)
    teacher.do("reveal")
    assert re.search(r"Keep 2 0 34.0% .*Draw again 1 3 38.2%", teacher.screen().words)
    assert (students[0].look().grades, len(teacher.export())) == (["best"], 6)


def test_a_bad_vote_is_sent_back_and_a_vote_after_the_answer_is_not_scored(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("ask", "pot", opponents="all-but-one")
    ann.look()
    assert "from 1 to 20" in ann.submit(action="25").text
    teacher.do("reveal")
    teacher.do("again")
    ann.play_on()
    assert [row["hinted"] for row in teacher.export()] == ["1"]


@pytest.mark.slow
def test_one_click_puts_a_common_mistake_to_the_class(teacher):
    students = teacher.enrol("Ann", "Ben")
    teacher.start("play", "pot", rounds="4", opponents="leave-two")
    for student in students:
        for _ in range(4):
            student.reach_decision(student.url)
            student.submit(action="20")
            student.finish_round()
    form = teacher.look().form("pot", "20")
    teacher.submit(form)
    teacher.submit(form)
    assert all(words in students[0].look().text for words in ("a pot of 20", "Deuce"))
    assert {row["activity"] for row in teacher.export("students")} == {"1", "2"}


def test_a_tournament_places_the_entries_and_the_guests(teacher):
    students = teacher.enrol("Ann", "Ben", "Cy")
    teacher.start("tournament", "booth")
    for student, cutoff in zip(students, ("0,5", "2", "90%"), strict=True):
        student.look()
        student.submit(draw1=cutoff)
    assert "from 0 to 1" in students[1].page.text
    students[1].submit(draw1="0.6")
    assert "0.9" not in teacher.screen().text
    teacher.do("reveal")
    assert re.search(r"Best reply to this class.* 1 Ben cutoff 0.6 .* 2 Ann .* 3 Cy", teacher.screen().text)
    assert "The coach’s plan cutoff 0.618" in teacher.screen().text
    assert "place 2" in students[0].look().text


def test_nobody_enters_the_equilibrium_and_an_empty_tournament_says_so(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "pot")
    ann.look()
    assert "plays as a guest" in ann.submit(rule="equilibrium").text
    assert "Nobody entered" in teacher.do("reveal").text


@pytest.mark.slow
def test_the_leaderboard_goes_by_quality_and_names_can_be_hidden(teacher):
    fast, good = teacher.enrol("Fast", "Good")
    teacher.start("play", "dice", rounds="50", deals="same")
    fast.play_on()
    good.look()
    while good.page.form().buttons:
        held = re.search(r"shows (\d)\. (\d) rolls? left", good.page.text)
        good.move(int(bool(held) and int(held[1]) < {5: 6, 1: 4}.get(int(held[2]), 5)))
    assert "Good" not in teacher.screen().text
    teacher.set("leaderboard")
    assert re.search(r"1Good100% ?2Fast", teacher.screen().text.replace(" ", ""))
    teacher.set("hide_names")
    teacher.do("reveal")
    for page in (teacher.screen(), fast.look()):
        assert ("Good" in page.text, "Student 2" in page.text) == (False, True)
    assert "The dice: banks" in teacher.student_page("Fast").text
    assert "plays soundly" in teacher.look().text  # The second look, as a slow one may leave some labels for later.


def test_the_teacher_sees_who_is_stuck_or_away(teacher, wait):
    stuck, _, done = teacher.enrol("Stuck", "Away", "Done")
    teacher.start("ask", "dice")
    done.play_on()
    wait(60, stuck, done)
    assert re.search("Stuck Stuck not voted.*Away Away not voted.*Done voted", teacher.look().text)


def test_exports_open_in_a_spreadsheet_as_text(teacher):
    (student,) = teacher.enrol("=1+1")
    teacher.start("ask", "booth")
    student.play_on()
    for name in ("decisions", "students"):
        assert teacher.export(name)[0]["student"] == "'=1+1"
    data = teacher.client.get(f"{teacher.url}/decisions.csv?semicolons=1").data
    assert data.startswith(b"\xef\xbb\xbfstudent;activity;")
    assert b";mistake;0,04204" in data


@every_game
@pytest.mark.slow
def test_a_plan_lasts_20_minutes_and_every_step_runs(app, teacher, game):
    assert "20 minutes" in Visitor(app).get(f"/teach/plan/{game}").text
    (ann,) = teacher.enrol("Ann")
    teacher.use_plan(game)
    for step in range(1, 6):
        assert "Running" in teacher.submit(teacher.look().form("plan_step", str(step))).text
        if "Enter a strategy" in ann.look().text:
            ann.submit()
        else:
            ann.play_on()
        if step == 1:
            assert "reveal" not in teacher.look().form("command", "votes").values("command")
        teacher.do("votes" if step == 1 else "reveal")
        assert ann.look().status == teacher.screen().status == 200
    assert len(teacher.export("students")) == 5


@pytest.mark.parametrize(
    ("activity", "game", "fields", "message"),
    [
        ("play", "booth", {"rounds": "0"}, "from 1 to 50"),
        ("play", "pot", {"target": "10"}, "from 1 to 9"),
        ("ask", "pot", {"pot": "1"}, "nothing to decide"),
        ("ask", "dice", {"sides": "4"}, "from 1 to 4"),
        ("tables", "dice", {"mode": "cash"}, "choose duel"),
        ("tournament", "dice", {"mode": "cash", "rolls": "1"}, "nothing to decide"),
    ],
)
def test_an_activity_that_cannot_start_says_why_and_leaves_the_last_one_running(
    teacher, activity, game, fields, message
):
    teacher.start("ask", "booth")
    page = teacher.start(activity, game, **fields)
    assert (page.status, message in page.text) == (422, True)
    assert fields.items() <= page.form().fields.items()
    assert "Ask the room: the booth Running" in teacher.look().text
