"""A class's name, the teacher's list and its private link, copies and expiry."""

import pytest

from server.runtime.logs import without_secrets
from tests.support.classroom import Student, Teacher
from tests.support.homework import set_homework
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases
DAY = 86_400


def listed(person):
    """The addresses of the classes on this browser's list."""
    section = person.get("/teach").html.partition('class="plain classes"')[2].partition("</ul>")[0]
    return [link.split('"')[0] for link in section.split('<a href="')[1:]]


def follow(person, link):
    person.get(link)
    return person.submit()


def test_a_name_is_shown_everywhere_as_text(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.rename("  9B  <b>Maths</b> ")
    for page in (teacher.look(), teacher.class_tab(), teacher.screen(), teacher.get("/teach"), ann.look()):
        assert "9B &lt;b&gt;Maths&lt;/b&gt;" in page.html
    teacher.start("ask", "dice")
    assert "9B <b>Maths</b>" in teacher.screen().text
    assert f"Class {teacher.code}" in teacher.rename("").text


def test_a_long_name_is_refused_and_stays_in_the_box(teacher):
    teacher.rename("9B")
    page = teacher.rename("x" * 41)
    assert page.status == 422
    assert "up to 40 characters" in page.text
    assert page.form("name").fields["name"] == "x" * 41
    assert "9B" in teacher.screen().text


def test_a_switch_leads_back_to_its_tab(teacher):
    teacher.class_tab()
    page = teacher.press("hide_names", "on")
    assert page.response.request.path == f"{teacher.url}/class"
    assert page.form("hide_names").values("hide_names") == ["off"]


def test_one_link_brings_every_class_even_those_opened_later_on_either_browser(app, teacher):
    first = teacher.url
    home = Teacher(app).open_class()
    second = home.url
    link = teacher.list_link()
    its_own = home.list_link()
    assert "already here joins the same list" in home.get(link).text
    assert listed(home) == [second]
    follow(home, link)
    third = home.open_class().url
    fourth = teacher.open_class().url
    phone = Visitor(app)
    follow(phone, its_own)
    assert listed(teacher) == listed(home) == listed(phone) == [fourth, third, second, first]
    assert home.list_link() == link
    assert home.get(link).response.request.path == "/teach"
    assert link.rpartition("/")[2] not in without_secrets(f"GET {link}")


def test_one_classs_link_does_not_give_away_the_rest(app, teacher):
    colleague = Visitor(app)
    assert teacher.list_link() not in colleague.get(f"{teacher.url}/class").html
    assert listed(colleague) == []


def test_replacing_the_link_shuts_out_whoever_had_it(app, teacher):
    (ann,) = teacher.enrol("Ann")
    link = teacher.list_link()
    home = Teacher(app)
    stranger = Visitor(app)
    follow(home, link)
    follow(stranger, link)
    leaked = listed(home.open_class())
    follow(home, "/teach/all/new")
    assert listed(stranger) == listed(teacher) == []
    assert [stranger.get(address).status for address in (link, *leaked)] == [404] * 3
    assert [home.get(address).status for address in listed(home)] == [200] * 2
    assert ann.look().status == 200
    follow(teacher, home.list_link())
    assert listed(teacher) == listed(home)


def test_the_link_goes_with_the_last_class(teacher):
    first = teacher.url
    link = teacher.list_link()
    follow(teacher, f"{teacher.open_class().url}/delete")
    assert teacher.get(link).status == 200
    follow(teacher, f"{first}/delete")
    assert teacher.get(link).status == 404


def test_a_copy_has_the_teachers_choices_and_no_students_and_is_made_once(teacher):
    teacher.rename("9B")
    teacher.use_plan("dice")
    teacher.set("leaderboard")
    teacher.enrol("Annabel")
    teacher.start("ask", "dice")
    teacher.set("ended")
    form = teacher.class_tab().form("once")
    for _ in range(2):
        page = teacher.submit(form, once=form.values("once")[0])
    assert page.form("name").fields["name"] == "9B"
    assert page.form("leaderboard").values("leaderboard") == ["off"]
    copy, original = listed(teacher)
    assert original == teacher.url
    live = teacher.get(copy)
    assert live.attributes("data-join-code") != [teacher.code]
    assert "0 students" in live.text
    assert "History" not in live.text
    assert live.form("plan_step")
    assert "Annabel" in teacher.look().text


def test_a_copy_has_the_homework_unscheduled(app, teacher):
    set_homework(teacher, "test", title="Fair prices")
    form = teacher.class_tab().form("once")
    copy = teacher.submit(form, once=form.values("once")[0]).link("/homework")
    assert "Fair prices" in teacher.get(copy).text
    code = teacher.get(copy.removesuffix("/homework")).attributes("data-join-code")[0]
    assert "Fair prices" not in Student(app).join(code, "Ann").look().text
    assert "Fair prices" in Student(app).join(teacher.code, "Ann").look().text


@pytest.mark.parametrize("kept", [True, False])
def test_a_class_warns_before_it_expires_and_can_be_kept(app, wait, kept):
    teacher = Teacher(app).open_class()
    wait(100 * DAY)
    assert "will be deleted" not in teacher.look().text
    wait(70 * DAY)
    for page in (teacher.look(), teacher.class_tab(), teacher.get("/teach")):
        assert f"Class {teacher.code} will be deleted within 10 days" in page.text
    if kept:
        assert "is kept for 180 more days" in teacher.press("keep", "on").text
        assert "will be deleted" not in teacher.get("/teach").text
    wait(11 * DAY)
    Teacher(app).open_class()
    assert teacher.look().status == (200 if kept else 404)
