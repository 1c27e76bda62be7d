"""Every kind of page in its telling states, reached through the site's own links and forms.

Each leg of `TOUR` takes an app, and yields `(label, page)`. Legs do not depend on each other.
"""

import re
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from engine.games import GAMES
from engine.teaching.drill_state import ROUND_LENGTH, TEST_LENGTH
from server.classroom.activities import GAME_RUNNERS
from server.daily import clock
from tests.support import challenges, lived_in
from tests.support.classroom import Student, Teacher
from tests.support.friends import Friend, gather, play_match
from tests.support.legs.asking import own_questions
from tests.support.legs.classes import lasting_classes
from tests.support.legs.desk import own_computer
from tests.support.legs.homework import homework
from tests.support.legs.marks import marks
from tests.support.legs.matrix import payoff_matrix
from tests.support.legs.plans import plans
from tests.support.legs.roster import roster
from tests.support.legs.unit import unit
from tests.support.running import Runner
from tests.support.web import Visitor

DAY_OF_THE_FIVE = datetime(2026, 9, 30, 12, tzinfo=UTC)
WIDEST_NAME = "W" * 40
NAMES = [WIDEST_NAME, "M" * 40, "Maximiliana Featherstonehaugh", "Zoë", "李明", "Bo", "Christopher"]
THIRTY_NAMES = [*(f"Christopher Williams {number}" for number in range(20)), *NAMES, *[WIDEST_NAME] * 3]
PASTED = {
    "booth": "seat1-text=table-0.2to0.3_0.6to1",
    "dice": "rolls=3&seat1-text=table-2_6-1_5to6",
    "pot": "target=6&start=3&seat1-text=table-1-1-3-1-4",
}
FULLEST_RULES = {
    "booth": ["players=10&draws=10"],
    "dice": ["sides=100&rolls=100&cost=12.5", "mode=duel&rolls=20"],
    "pot": ["players=6"],
}


def visit(person, *addresses):
    for address in addresses:
        page = person.get(address)
        assert page.status == 200, f"{address}: {page.text}"
        yield address, page


def doors(app):
    visitor = Visitor(app)
    yield from visit(visitor, "/", "/fair", "/teach", "/progress", "/review/pot", "/review/pot/rounds", "/join")
    yield "a wrong code", visitor.submit(code="?", name=WIDEST_NAME)
    yield "a wrong address", visitor.get("/nowhere")
    yield "in a frame", visitor.get("/teach", headers={"Sec-Fetch-Dest": "iframe"})
    yield "wrong rules", visitor.get("/play/pot?players=99")
    yield from visit(visitor, *(f"/teach/plan/{game}" for game in GAMES))


def playing(app, game):
    player = Visitor(app)
    for rules in ["", *FULLEST_RULES[game]]:
        address = f"/play/{game}?{rules}"
        yield from visit(player, address)
        yield from visit(player, player.page.link("/fair"))
        player.reach_decision(address)
        yield f"{address} with a hint", player.submit(hint="1")
        yield f"{address} after a move", player.move(1)
        yield f"{address} after a round", player.finish_round()
        yield from visit(player, player.page.link("/round/"))
    yield from visit(player, player.get(address).link("/fair/"))


def discovering(app):
    for game, rules in (("booth", "draws=3"), ("dice", ""), ("dice", "mode=duel")):
        player = Visitor(app)
        address = f"/play/{game}?{rules}"
        while 'name="guess"' not in player.get(address).html:
            player.reach_decision(address)
            player.finish_round()
        yield f"{address} with the question", player.page
        form = player.page.form("guess")
        yield f"{address} with a refused guess", player.submit(form, guess="?")
        yield f"{address} with the answer", player.submit(form, guess="1")


def questions(app, game):
    player = Visitor(app)
    player.reach_decision(f"/play/{game}")
    early = player.move(1)
    yield from visit(player, early.link("/what-if"), early.link("/why-did-they"))
    player.get(f"/play/{game}")
    in_round = player.finish_round().link("/what-if")
    for link in (in_round.partition("&round=")[0], in_round):
        answers = ("picture", "work-it-out", "why-did-they", "what-if")
        yield from visit(player, *(link.replace("what-if", question) for question in answers))
    insisting = [in_round.replace("what-if?", f"{question}?anyway=1&") for question in ("work-it-out", "why-did-they")]
    yield from visit(player, player.page.link("/board"), *insisting)


def lesson(app, game):
    learner = Visitor(app)
    yield from visit(learner, f"/learn/{game}")
    for step in GAMES[game].lesson:
        yield from visit(learner, f"/learn/{game}/{step.slug}")
        yield f"{step.slug}, answered", learner.submit(show="1")


def drills(app, game):
    learner = Visitor(app)
    for drill in ("practice", "streak", "test"):
        yield f"{drill}, asked", learner.reach_decision(f"/drill/{game}?drill={drill}")
        yield f"{drill}, answered", learner.move()
    for remaining in (TEST_LENGTH - 1, TEST_LENGTH):
        for _ in range(remaining):
            learner.reach_decision(f"/drill/{game}?drill=test")
            learner.move()
        yield "test, marked", learner.page
    learner.get(f"/drill/{game}?drill=streak")
    learner.press("coach", "round")
    learner.reach_decision(f"/drill/{game}?drill=streak")
    for _ in range(ROUND_LENGTH - 1):
        learner.move()
    yield "streak, quiet", learner.page
    yield "streak, end of a round", learner.move()
    yield from visit(learner, "/progress")


def running(app, game):
    runner = Runner(app)
    yield from visit(runner, f"/run/{game}")
    yield "a run's first decision", runner.step()
    yield "a life lost", runner.lose_a_life()
    yield "a run lost", runner.play_out(well=False)[-1]
    runner.step()
    runner.step()
    yield "a run given up", runner.give_up()
    runner.step()
    *_, boss_beaten, won = runner.play_out()
    yield "the boss beaten", boss_beaten
    yield "a run won", won
    yield "a harder tier", runner.step()


def daily(app):
    player = Visitor(app)
    with patch.object(clock, "time", SimpleNamespace(time=DAY_OF_THE_FIVE.timestamp)):
        yield from visit(player, "/daily?practice=2025-01-01", "/daily")
        while not player.submit().attributes("data-ending"):
            yield "a daily position", player.page
            yield "its verdict", player.move()
        yield "the daily result", player.page
        yield "a day to come", player.get("/daily?day=9999-01-01")


def record(app):
    player = lived_in.play_every_game(Visitor(app))
    for game in GAMES:
        yield from visit(player, f"/review/{game}/rounds", f"/review/{game}")
        yield from visit(player, player.page.link("/again/"))
    player.reach_decision("/play/booth")
    yield from visit(player, "/", "/progress/delete", "/progress/replace-link", "/progress")
    private_link = next(value for value in player.page.attributes("value") if "/carry/" in value)
    other_device = Visitor(app)
    other_device.reach_decision("/play/dice")
    other_device.finish_round()
    yield from visit(other_device, urlsplit(private_link).path)


def lab(app, game):
    visitor = Visitor(app)
    for rules in ["", *FULLEST_RULES[game]]:
        tabs = visitor.get(f"/lab/{game}?{rules}").html.partition('id="lab-tabs"')[2].partition("</nav>")[0]
        yield from visit(visitor, *(tab.replace("&amp;", "&") for tab in re.findall(r'href="([^"]*)"', tabs)))
    yield from visit(visitor, f"/lab/{game}/demo?seed=1&draw_by=hand", f"/lab/{game}/demo?seed=1&reveal=best")
    yield from visit(visitor, f"/lab/{game}/try?{PASTED[game]}")
    yield "a refused paste", visitor.get(f"/lab/{game}/try?seat1-text=table-none-none")


def _every_screen(label, teacher, student):
    yield f"{label}: projector", teacher.screen()
    yield f"{label}: teacher", teacher.look()
    yield f"{label}: student", student.look()


def lobby(app):
    teacher = Teacher(app).open_class()
    yield "empty lobby: projector", teacher.screen()
    students = teacher.enrol(*THIRTY_NAMES)
    teacher.use_plan("pot")
    teacher.set("locked")
    yield from _every_screen("30 in the lobby", teacher, students[-1])
    yield from visit(students[-1], students[-1].url.replace("/class/", "/join/"))
    yield "locked out", Student(app).join(teacher.code, "Late").page
    yield from visit(teacher, f"{teacher.url}/delete")
    teacher.submit()
    yield "deleted: projector", teacher.screen()


def activity(app, kind, game):
    teacher = Teacher(app).open_class()
    students = teacher.enrol(*NAMES)
    teacher.set("leaderboard")
    yield from visit(teacher, f"{teacher.url}/start/{kind}/{game}")
    lived_in.start(teacher, kind, game)
    yield from _every_screen("begun", teacher, students[0])
    if kind == "ask":
        _vote_three_times(teacher, students)
    else:
        lived_in.take_part(students)
    yield from _every_screen("done", teacher, students[0])
    teacher.do("reveal")
    yield from _every_screen("revealed", teacher, students[0])
    yield "one student", teacher.student_page(WIDEST_NAME)
    teacher.do("end")
    yield from visit(teacher, teacher.look().link("/activity/"))


def full_class(app, game):
    """What the projector has to hold at the most: thirty students, the fullest rules, and each slide."""
    teacher = Teacher(app).open_class()
    students = teacher.enrol(*THIRTY_NAMES)
    teacher.set("leaderboard")
    rules = dict(parse_qsl(FULLEST_RULES[game][0]))
    lived_in.start(teacher, "ask", game, **rules)
    yield "question: projector", teacher.screen()
    _vote_three_times(teacher, students)
    teacher.do("reveal")
    yield "answer: projector", teacher.screen()
    lived_in.start(teacher, "tournament", game)
    for student in students:
        student.look()
        student.submit()
    teacher.do("reveal")
    yield "places: projector", teacher.screen()
    lived_in.start(teacher, "play", game)
    for student in students[-len(NAMES) :]:
        student.play_on()
    for slide in _slides(teacher.do("reveal")):
        teacher.set("slide", slide)
        yield f"{slide}: projector", teacher.screen()
    lived_in.start(teacher, "tables", game)
    lived_in.take_part(students)
    teacher.do("reveal")
    yield "tables: projector", teacher.screen()


def friends(app, game):
    (host,) = gather(app, game, WIDEST_NAME)
    yield "alone at the table", host.page
    yield from visit(Visitor(app), host.url)
    yield "a refused name", Friend(app).arrive(host.url, WIDEST_NAME * 2).page
    guests = [Friend(app).arrive(host.url, name) for name in NAMES[1:3]]
    yield "waiting for the host", guests[0].look()
    yield "a match begun", host.start()
    late = Friend(app).arrive(host.url, "Zoë")
    yield "late for the match", late.page
    play_match(host, *guests)
    yield "the result", host.look()
    yield "the result, for a latecomer", late.look()
    yield "a rematch", late.start()
    yield from visit(host, "/join")
    yield "no such table", host.get("/table/nowhere")


def challenge(app, game):
    maker = Visitor(app)
    yield from visit(maker, "/challenges")
    yield "a challenge's link, cut short", maker.get("/challenge/")
    url = challenges.challenge(maker, game, rounds=2)
    yield "a new challenge", maker.page
    yield "a refused name", maker.submit(maker.page.form("name"), name=WIDEST_NAME * 2)
    yield from visit(Visitor(app), url)
    maker.submit(maker.page.form("name"), name=WIDEST_NAME)
    challenges.accept(app, url, "Zoë")
    friend = challenges.accept(app, url, NAMES[1])
    first, *_, last, result = challenges.play_out(friend, choice=1)
    yield "the first round", first
    yield "the last round", last
    yield "side by side", result
    yield "a challenge with results", maker.get(url)
    yield "side by side, for the maker", maker.get(maker.page.link("friend="))
    yield "challenges sent", maker.get("/challenges")
    yield "challenges taken", friend.get("/challenges")
    yield "no such challenge", friend.get("/challenge/nowhere")


def _slides(control_page):
    return [slide for form in control_page.forms for slide in form.values("slide")]


def _vote_three_times(teacher, students):
    for ballot in range(3):
        if ballot:
            teacher.do("again")
        for rank, student in enumerate(students, ballot):
            if student.look().form().values("action"):
                student.move(rank)
            else:
                student.submit(action=str(2 * rank % 20 + 1))
        teacher.do("votes")


_FOR_EACH_GAME = (playing, running, questions, lesson, drills, lab, friends, challenge, full_class)
TOUR = {
    "roster": roster,
    "unit": unit,
    "own-computer": own_computer,
    "marks": marks,
    "payoff-matrix": payoff_matrix,
    "homework": homework,
    "lasting-classes": lasting_classes,
    "plans": plans,
    **{leg.__name__: leg for leg in (doors, daily, discovering, record, lobby)},
    **{f"{leg.__name__}-{game}": partial(leg, game=game) for leg in _FOR_EACH_GAME for game in GAMES},
    "own-questions": own_questions,
    **{f"class-{kind}-{game}": partial(activity, kind=kind, game=game) for kind in GAME_RUNNERS for game in GAMES},
}
