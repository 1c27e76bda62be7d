"""Junk in every route, field, parameter and header: no 500, and no change of state when it is refused."""

import re
import secrets
import time
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

from engine.games import GAMES
from engine.teaching.homework import TaskKind
from server.classroom.activities import GAME_RUNNERS
from tests.support import challenges, lived_in
from tests.support.classroom import Teacher
from tests.support.friends import Friend, gather, play_match
from tests.support.homework import address, open_form, set_homework
from tests.support.junk import DEPTH, SEED, Sender, encoded, escaped, junk
from tests.support.legs import asking
from tests.support.legs.marks import marks
from tests.support.legs.roster import RosterTeacher
from tests.support.plans import Planner
from tests.support.running import Runner
from tests.support.spoiling import spoil_page

pytestmark = [pytest.mark.both_databases, pytest.mark.slow]

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "JUNK")
HOSTS = ("", " ", "[", "[::1", "[::1]:x", "[junk]", "a:b", "a:99999999", "a b", "a@b", "a/b", "xn--", "xn--\xff", ".")
HEADERS = {
    "Host": (*HOSTS, "a." * 4000, "a" * 70, "school.example:0", "[1.2.3.4]", "[:]", "[...]"),
    "X-Forwarded-Host": HOSTS,
    "Cookie": ("oddsmith=", "oddsmith=.", 'oddsmith="\\', "oddsmith=e30.e30.e30", "oddsmith=.\xff.\xff.\xff", ";=;"),
    "Content-Type": ("multipart/form-data", "multipart/form-data; boundary=\xff", "application/json", "a; charset=x"),
    "Content-Length": ("-1", "1", "60000", "9" * 5000),
    "Accept-Encoding": ("gzip", "gzip;q=nan", "*;q=9"),
    **dict.fromkeys(
        ("X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Prefix", "X-CSRFToken", "Referer"), ("\xff",)
    ),
    **dict.fromkeys(("HX-Trigger", "HX-Current-URL", "If-None-Match", "Range", "Transfer-Encoding"), ("chunked",)),
}


@pytest.fixture
def random(request, monkeypatch):
    """Ids and deals are seeded too, and the clock stands still, so that a fault can be had again."""
    ids, now = Random(SEED), time.time()
    monkeypatch.setattr(secrets, "token_bytes", ids.randbytes)
    monkeypatch.setattr(time, "time", lambda: now)
    return Random(f"{SEED} {request.node.name}")


@pytest.fixture
def sender(random, app):
    app.secret_key = f"junk {SEED}"
    sender = Sender(app)
    yield sender
    sender.close()
    sender.assert_no_faults()
    assert {200, 303} & sender.statuses, "The junk must get past the guards."
    assert {404, 422} & sender.statuses


def crawl(person, game):
    """One page of each route and shape that can be reached for this game."""
    waiting, shapes = ["/progress", "/daily", "/teach", "/join", f"/play/{game}"], set()
    while waiting:
        page = person.get(waiting.pop())
        yield page
        for link in page.attributes("href"):
            address = urlsplit(link)
            shape = re.sub(r"/(\d+|[\w-]{16})$", "", address.path), dict(parse_qsl(address.query)).get("drill")
            foreign = address.path.startswith("/static") or set(address.path.split("/")) & (set(GAMES) - {game})
            if address.path.startswith("/") and not foreign and shape not in shapes:
                shapes.add(shape)
                waiting.append(f"{address.path}?{address.query}")


@pytest.mark.parametrize("game", GAMES)
def test_junk_in_every_field_of_a_players_pages(sender, random, visitor, game):
    spoil_page(sender, random, visitor, visitor.get(f"/play/{game}"), set())
    lived_in.play_everything(visitor, GAMES[game])
    seen = set()
    for page in crawl(visitor, game):
        own_fields = "/learn/" in page.response.request.path  # Every step reads its answer in its own way.
        spoil_page(sender, random, visitor, page, set() if own_fields else seen)


@pytest.mark.parametrize("game", GAMES)
def test_junk_in_every_field_of_a_run(sender, random, app, game):
    runner = Runner(app)
    spoil_page(sender, random, runner, runner.get(f"/run/{game}"), set())
    spoil_page(sender, random, runner, runner.step(), set())
    spoil_page(sender, random, runner, runner.give_up(), set())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("activity", GAME_RUNNERS)
def test_junk_in_every_field_of_a_class_in_every_phase(sender, random, app, activity, game):
    teacher = Teacher(app).open_class()
    students, seen = teacher.enrol("Ann", "Ben"), set()
    then = [(teacher, teacher.url), (teacher, f"{teacher.url}/students.csv"), (students[0], students[0].url)]
    spoil_page(sender, random, teacher, teacher.get(f"{teacher.url}/start/{activity}/{game}"), seen, then)
    lived_in.start(teacher, activity, game)
    ann = students[0]
    spoil_page(sender, random, ann, ann.look(), set(), then)
    if activity != "tournament":
        for student in students:
            student.look()
            if not student.to_move:
                student.submit()
    late = ann.look()
    spoil_page(sender, random, ann, late, set(), then)
    lived_in.take_part(students)
    for command in ("pause", "resume", "votes", "reveal", "again", "end", "reopen"):
        if f'value="{command}"' in teacher.look().html:
            seen -= {("teach.command", True, "command"), ("teach.command", True, "at")}
            spoil_page(sender, random, teacher, teacher.do(command), seen, then)
            spoil_page(sender, random, ann, late, {("student.act", True, "csrf_token")}, then)


@pytest.mark.parametrize("kind", ["number", "choice", "why"])
def test_junk_in_every_field_of_a_teachers_own_question(sender, random, app, kind):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    then = [(teacher, teacher.url), (teacher, teacher.screen_url), (ann, ann.url)]
    spoil_page(sender, random, teacher, asking.ask(teacher, kind, prompt=""), set(), then)
    asking.ask(teacher, kind, choices="Yes\nNo")
    spoil_page(sender, random, ann, ann.look(), set(), then)
    asking.answer([ann], "A" if kind == "choice" else "1")
    teacher.do("votes")
    spoil_page(sender, random, teacher, teacher.look() if kind == "why" else asking.hands_page(teacher), set(), then)


def test_junk_in_every_field_of_the_daily_five(sender, random, visitor):
    for url in ("/daily", "/daily?practice=2025-01-01"):
        spoil_page(sender, random, visitor, visitor.reach_decision(url), set())


def test_junk_in_every_field_of_joining_and_managing_a_class(sender, random, app, visitor):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    then = [(teacher, teacher.url), (teacher, f"{teacher.url}/students.csv"), (ann, ann.url)]
    for _ in range(10):
        spoil_page(sender, random, visitor, visitor.get(f"/join?code={teacher.code}&scanned=1"), set(), then)
        spoil_page(sender, random, ann, ann.get(ann.url.replace("/class/", "/join/")), set(), then)
        spoil_page(sender, random, teacher, teacher.student_page("Ann"), set(), then)
    for page in (teacher.screen(), teacher.class_tab(), teacher.get(f"{teacher.url}/delete"), teacher.get("/teach")):
        spoil_page(sender, random, teacher, page, set())
    spoil_page(sender, random, visitor, visitor.get(teacher.list_link()), set())


@pytest.mark.parametrize("kind", TaskKind)
def test_junk_in_every_field_of_homework(sender, random, app, kind):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    task = set_homework(teacher, kind.value)
    then = [(teacher, f"{teacher.url}/homework"), (ann, ann.url)]
    form = open_form(teacher, kind.value, setup="dice", count="2", steps="", title="")
    for page in (form, teacher.get(f"{teacher.url}/homework/{task}/edit")):
        spoil_page(sender, random, teacher, page, set(), then)
    task = set_homework(teacher, kind.value)
    spoil_page(sender, random, ann, ann.get(address(ann, task)), set(), then)
    spoil_page(sender, random, ann, ann.submit(), set(), then)


def test_junk_in_every_field_of_a_plan(sender, random, app):
    teacher = Planner(app).open_class().with_every_type()
    (ann,) = teacher.enrol("Ann")
    teacher.next_step()
    then = [(teacher, teacher.url), (teacher, f"{teacher.url}/plan/paper/{teacher.plan_key}")]
    seen = set()
    for page in (teacher.next_step(), teacher.tab(), teacher.editor()):
        spoil_page(sender, random, teacher, page, seen, then)
    for link in teacher.editor().attributes("href"):
        if link.startswith(teacher.editor_url):
            teacher.get(link)
            teacher.filled().fields["title"] = "A title"
            spoil_page(sender, random, teacher, teacher.page, seen, then)
    spoil_page(sender, random, ann, ann.look(), seen, then)


def test_junk_in_every_field_of_a_roster(sender, random, app):
    teacher = RosterTeacher(app).open_class()
    teacher.enrol("ann")
    then = [(teacher, f"{teacher.url}/roster"), (teacher, f"{teacher.url}/cards")]
    teacher.load("Ann Lee,007")
    merging = teacher.get(teacher.page.link("/merge"))
    teacher.cards()
    importing = teacher.get(f"{teacher.url}/roster"), teacher.preview("Bo,008")
    for page in (teacher.open_student("Ann Lee"), *importing, merging):
        spoil_page(sender, random, teacher, page, set(), then)


def test_junk_in_every_field_of_marks(sender, random, app, visitor):
    seen = set()
    for _, page in marks(app):
        if page.response.request.path.startswith("/teach"):
            token = visitor.get("/teach").form().fields["csrf_token"]
            for form in page.forms:
                form.fields["csrf_token"] = token
            spoil_page(sender, random, visitor, page, seen)


def test_junk_in_every_field_of_a_table_of_friends(sender, random, app):
    ann, ben = gather(app, "booth", "Ann", "Ben")
    stranger = Friend(app)
    then = [(ann, ann.url), (ben, ben.url)]
    spoil_page(sender, random, ann, ann.look(), set(), then)
    ann, ben = gather(app, "booth", "Ann", "Ben")
    then = [(ann, ann.url), (ben, ben.url)]
    ann.start()
    move = ann.submit()
    play_match(ann, ben)
    for person, page in ((ann, move), (ben, ben.look()), (stranger, stranger.get(ann.url))):
        spoil_page(sender, random, person, page, set(), then)


def test_junk_in_every_field_of_a_challenge(sender, random, app, visitor):
    replay = visitor.get(f"/round/{challenges.play_rounds(visitor, 'pot', 1)}")
    spoil_page(sender, random, visitor, replay, set())
    url = challenges.send(visitor, replay.form("last"))
    friend = Friend(app)
    then = [(visitor, url), (friend, url)]
    spoil_page(sender, random, friend, friend.get(url), set(), then)
    spoil_page(sender, random, friend, friend.submit(), set(), then)
    challenges.play_out(friend)
    spoil_page(sender, random, visitor, visitor.get(url), set(), then)


@pytest.fixture
def addresses(sender, app):
    """A person who is a player and a teacher, and for each route, its rule with real values for its parts."""
    teacher = Teacher(app).open_class()
    kind = next(iter(GAMES.values()))
    lived_in.play_everything(teacher, kind)
    students = teacher.enrol("Ann")
    lived_in.start(teacher, "play", kind.key)
    lived_in.take_part(students)
    teacher.list_link()
    pages = [*crawl(teacher, kind.key), teacher.look(), teacher.student_page("Ann"), students[0].look()]
    task = set_homework(teacher, "test", count="1")
    pages += [teacher.page, teacher.get(f"{teacher.url}/homework/{task}/edit"), students[0].look()]
    pages.append(students[0].get(address(students[0], task)))
    pages.append(teacher.get(f"{teacher.url}/homework/{task}/sheet"))
    (host,) = gather(app, kind.key, "Ann")
    pages += [host.page, host.start()]
    pages.append(teacher.get(challenges.challenge(teacher, kind.key)))
    pages += [page for _, page in marks(app)]
    pages.append(teacher.get(f"{teacher.url}/moodle.csv"))
    rehearser = Teacher(app)
    rehearser.get("/teach")
    pages.append(rehearser.rehearse().page)
    planner = Planner(app).open_class().with_every_type()
    pages += [planner.look(), planner.tab(), planner.editor()]
    pages += [page for _, page in asking.own_questions(app)]
    importer = RosterTeacher(app).open_class()
    importer.enrol("ann")
    importer.load("Ann Lee,007")
    pages.append(importer.page)
    links = [page.response.request.path for page in pages]
    links += [link for page in pages for name in ("href", "action", "value", "src") for link in page.attributes(name)]
    links += [f"/play/{kind.key}/{part}" for part in ("answer", "news")]  # Only some players are led to these.
    links += [link.replace("/activity/", "/homework/make-up/") for link in links]  # Offered once an activity is over.
    real, adapter = {}, app.url_map.bind("")
    for path in dict.fromkeys(urlsplit(link).path for link in links if "/" in link):
        for method in adapter.allowed_methods(path):
            rule, values = adapter.match(path, method, return_rule=True)
            real.setdefault(rule.rule, {name: str(getattr(value, "key", value)) for name, value in values.items()})
    rules = {rule.rule: real.get(rule.rule, None if rule.arguments else {}) for rule in app.url_map.iter_rules()}
    assert [rule for rule, values in rules.items() if values is None] == [], "No page leads to these routes."
    sender.settle()
    return teacher, rules


def fill(rule, values):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda part: escaped(values[part[1]]), rule)


def test_junk_in_every_route_method_header_and_cookie(sender, random, addresses):
    """One test, as reaching every route takes longer than the junk does."""
    spoil_routes(sender, random, *addresses)
    spoil_headers(sender, random, *addresses)


def spoil_routes(sender, random, person, rules):
    token = ("csrf_token", person.get("/teach").form().fields["csrf_token"])
    tokens = [value for values in rules.values() for value in values.values()]
    names = (
        "action",
        "turn",
        "name",
        "code",
        "page",
        "seat",
        "step",
        "round",
        "instead",
        "skip",
        "coach",
        "guess",
        "tell",
        "players",
        "opponents",
        "pasted",
        "text",
        "seat1-text",
        "_anchor",
        "kind",
    )
    for rule, real in rules.items():
        for method in METHODS:
            sender.send(random.choice((person, None)), method, fill(rule, real), encoded([token]))
        for _ in range(DEPTH * 2):
            strays = [(name, junk(random)) for name in random.sample(names, 2)]
            spoilt = [
                real | {name: value} for name in real for value in (junk(random, real[name]), random.choice(tokens))
            ]
            for values in (real, *spoilt):
                for method in ("GET", "POST"):
                    url = f"/{fill(rule, values).lstrip('/')}?{encoded(strays[:1])}"
                    sender.send(person, method, url, encoded([token, *strays]))


def spoil_headers(sender, random, person, rules):
    body = encoded([("csrf_token", person.get("/teach").form().fields["csrf_token"])])
    urls = [fill(rule, real) for rule, real in rules.items()]
    for name, odd in HEADERS.items():
        for value in (*odd, *(junk(random).encode(errors="surrogatepass").decode("latin-1") for _ in range(DEPTH * 2))):
            # These build links from the request's host.
            for url in (person.url, "/progress", "/nowhere", *random.sample(urls, min(len(urls), DEPTH))):
                sender.send(person, random.choice(("GET", "GET", "POST")), url, body, {name: value})
    for url in urls:
        sender.send(person, "POST", url, body.encode() + b"&" + random.randbytes(200))
