"""The unit in a real class, and its papers."""

import re
from urllib.parse import urlsplit

import pytest

from engine.games import GAMES
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.unit import UNIT
from tests.support.classroom import Teacher
from tests.support.legs.unit import papers_of
from tests.support.web import Visitor


@pytest.fixture
def teacher(app):
    return Teacher(app).open_class()


def use_plan(teacher, key):
    teacher.get(f"{teacher.url}/plan")
    teacher.press("plan", key)


def start_step(teacher, place):
    return teacher.submit(teacher.look().form("plan_step", str(place)))


@pytest.mark.slow
@pytest.mark.parametrize("key", UNIT)
def test_every_step_starts_and_every_homework_can_be_set(teacher, key):
    plan = UNIT[key]()
    ann, *_ = teacher.enrol("Ann", "Ben", "Cy")
    use_plan(teacher, key)
    for place, step in enumerate(plan.steps, 1):
        assert step.notes in start_step(teacher, place).text
        screen, phone = teacher.screen(), ann.look()
        assert screen.status == phone.status == 200
        assert step.notes not in screen.text + phone.text
        if step.asks:
            assert step.asks.prompt in screen.text
    links = [link for link in teacher.look().attributes("href") if "/homework/new?" in link]
    assert len(links) == len(plan.homework)
    for link in links:
        assert "Worked key" in papers_of(teacher, urlsplit(link).query).text


@pytest.mark.slow
def test_each_topic_leads_to_a_step_that_names_it(visitor):
    index = visitor.get(visitor.get("/teach").link("/teach/unit"))
    link = next(part for part in index.html.split('href="') if ">Nash equilibrium<" in part).partition('"')[0]
    address, _, anchor = link.partition("#")
    assert "Nash equilibrium" in visitor.get(address).html.partition(f'id="{anchor}"')[2].partition("</li>")[0]


@pytest.mark.parametrize(
    ("key", "rules"),
    [("fair-price", "up to 2 times"), ("backward-induction", "up to 6 times"), ("mixed-strategies", "13")],
)
def test_a_printed_plan_gives_the_rules_that_the_class_plays_by(visitor, key, rules):
    assert rules in visitor.get(f"/teach/plan/{key}").text.partition("The game.")[2].partition("Aims")[0]


@pytest.mark.parametrize("key", UNIT)
def test_a_sheet_does_not_lead_to_its_key(app, visitor, key):
    papers = visitor.get(f"/teach/unit/{key}")
    seed = papers.response.request.path.rpartition("/")[2]
    address = papers.link(f"/sheet/{key}")
    code = address.split("/")[-2]
    sheet = Visitor(app).get(address)
    assert sheet.text == visitor.get(address).text
    assert seed not in sheet.html
    assert 'class="solved"' not in sheet.html
    assert code in visitor.get(papers.link(f"{seed}/a")).text
    assert code not in visitor.get(f"/teach/unit/{key}/{code}/a").text
    assert code not in visitor.get(f"/teach/unit/{key}").text


@pytest.mark.parametrize(
    "address",
    ["/teach/unit/no", "/sheet/cooperation/too-short/a", "/sheet/cooperation/0123456789ab/c", "/sheet/homework/a.b"],
)
def test_a_wrong_address_finds_nothing(visitor, address):
    assert visitor.get(address).status == 404


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "game"), [("test", "pot"), ("rounds", "booth"), ("run", "dice"), *(("lesson", game) for game in GAMES)]
)
def test_homework_on_paper_carries_neither_answers_nor_the_private_link(app, teacher, kind, game):
    papers = papers_of(teacher, f"kind={kind}&setup={game}&count=5")
    address = papers.link("/sheet/homework/")
    sheet = Visitor(app).get(address)
    key = teacher.get(papers.link("/sheet/key"))
    assert sheet.status == key.status == 200
    assert teacher.url.rpartition("/")[2] not in address + sheet.html
    assert 'class="solved"' not in sheet.html
    assert key.html.count('class="solved"') == sheet.html.count('class="prompt"') >= 5


def test_own_questions_print_as_text_and_only_for_their_class(app, teacher):
    asked = OwnQuestion(QuestionKind.CHOICE, "Is <b>1</b> prime?", ("Yes", "No way"), "B")
    papers = papers_of(teacher, "kind=questions", **{f"q0-{name}": text for name, text in asked.form.items()})
    assert "Is <b>1</b> prime? Yes No way" in teacher.get(papers.link("/sheet/homework/")).words
    assert "Is <b>1</b> prime? No way" in teacher.get(papers.link("/sheet/key")).words
    stranger = Teacher(app).open_class()
    assert stranger.get(papers.link("/sheet/key").replace(teacher.url, stranger.url)).status == 404


def test_a_pot_sheet_prints_the_rivals_plan_except_where_it_asks(teacher):
    sheet = teacher.get(papers_of(teacher, "kind=test&setup=pot&count=5").link("/sheet/homework/"))
    asked = set(re.findall(r"You have a pot of (\d+)", sheet.text))
    bets = dict(re.findall(r"<dt>(\d+)</dt> <dd>(.+?)</dd>", sheet.html))
    assert (len(asked), len(bets)) == (5, 99)
    assert {pot for pot, bet in bets.items() if bet == "?"} == asked
