import pytest

from tests.support.classroom import Student

pytestmark = pytest.mark.both_databases


def name_on(page):
    return page.html.split(" data-name>")[1].split("</bdi>")[0]


def answer_newcomer(tablet):
    return tablet.submit(tablet.page.forms[-1])


def answer(tablet, name):
    button = next(part for part in tablet.page.html.split("<button") if f">{name}</bdi>" in part)
    return tablet.press("seat", button.split('value="')[1].split('"')[0])


def seat_code(teacher, name):
    teacher.student_page(name)
    return teacher.press("give_back", "1").attributes("data-seat-code")[0]


@pytest.fixture
def tablet(teacher):
    return teacher.enrol("Ana")[0]


@pytest.mark.parametrize("typed", ["Ben", ""])
def test_a_browser_with_a_seat_is_asked_who_is_there_and_nothing_changes_yet(teacher, tablet, typed):
    seat = tablet.url
    assert "Who is here?" in tablet.join(teacher.code, typed).page.text
    assert name_on(tablet.get(seat)) == "Ana"
    assert "1 student " in teacher.look().text


def test_two_students_take_turns_and_each_keeps_their_record(teacher, tablet):
    teacher.start("ask", "dice")
    tablet.play_on()
    page = answer_newcomer(tablet.join(teacher.code, "Ben"))
    assert (name_on(page), "You voted" in page.text) == ("Ben", False)
    teacher.set("locked")
    tablet.get(page.link("/join/"))
    page = answer(tablet, "Ana")
    assert (name_on(page), "You voted" in page.text) == ("Ana", True)
    assert name_on(answer(tablet.join(teacher.code, "Ben"), "Ben")) == "Ben"
    assert "2 students" in teacher.look().text


def test_answering_twice_takes_one_seat(teacher, tablet):
    form = tablet.join(teacher.code, "Ben").page.forms[-1]
    assert name_on(tablet.submit(form)) == name_on(tablet.submit(form)) == "Ben"
    assert "2 students" in teacher.look().text


def test_a_refused_newcomer_unseats_nobody(teacher, tablet):
    seat = tablet.url
    teacher.set("locked")
    assert "is locked" in answer_newcomer(tablet.join(teacher.code, "Ben")).text
    assert name_on(tablet.get(seat)) == "Ana"


def test_a_seat_code_asks_first_and_removes_nobody(teacher, tablet):
    (phone,) = teacher.enrol("Ben")
    code = seat_code(teacher, "Ben")
    assert name_on(answer(tablet.join(code), "Ana")) == "Ana"
    assert name_on(phone.look()) == "Ben"
    assert name_on(answer_newcomer(tablet.join(code))) == "Ben"
    assert "moved it to another device" in phone.look().text
    assert "2 students" in teacher.look().text
    assert name_on(answer(tablet.join(teacher.code, "Ana"), "Ana")) == "Ana"


def test_a_seat_can_be_chosen_only_on_the_browser_that_holds_it(app, teacher, tablet):
    anas = tablet.join(teacher.code, "Ben").page.form().values("seat")[0]
    answer_newcomer(tablet)
    (other,) = teacher.enrol("Cy")
    form = other.join(teacher.code).page.forms[-1]
    assert "Who is here?" in other.submit(form, seat=anas).text
    assert "Join a game" in Student(app).get(tablet.page.link("/join/")).text


@pytest.mark.slow
def test_removing_one_student_does_not_shut_the_tablet(teacher, tablet):
    teacher.student_page("Ana")
    teacher.press("remove", "1")
    assert "removed you" in tablet.join(teacher.code, "Ana").page.text
    assert name_on(answer_newcomer(tablet.join(teacher.code, "Ben"))) == "Ben"


def test_a_page_left_open_cannot_move_for_the_next_student(teacher, tablet):
    teacher.start("ask", "dice")
    anas_vote = tablet.look().form()
    answer_newcomer(tablet.join(teacher.code, "Ben"))
    assert "Someone else has taken over" in tablet.submit(anas_vote, action="bank").text
    assert teacher.export() == []
