import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, check, flip, press, unfold
from tests.support.server import SeededServer

MOVE = "#start, #stop, #toss"


@pytest.fixture
def classroom(open_page, tmp_path):
    """A teacher, a projector and a way to seat phones, on a server of their own."""
    with SeededServer(tmp_path, public_url="http://classroom.example:8000") as server:
        teacher = open_page("/teach", DESKTOP, server.url)
        teacher.click("text=Open a class")
        projector = open_page(teacher.get_attribute("#projector", "href"), {"width": 1280, "height": 720}, server.url)

        def join(name):
            phone = open_page("/join", url=server.url)
            phone.fill("#code", projector.get_attribute("[data-join-code]", "data-join-code").lower())
            phone.fill("#name", name)
            phone.click("main button")
            expect(phone.locator("[data-name]")).to_have_text(name)
            return phone

        yield server, teacher, projector, join


def start(teacher, activity, game, **options):
    teacher.wait_for_selector("#live")
    unfold(teacher, "#start-menu")
    teacher.click(f"#new-{activity}-{game}")
    for name, value in options.items():
        field = teacher.locator(f"#option-{name}")
        field.fill(value) if value[0].isdigit() else field.select_option(value)
    teacher.click("#start")
    teacher.wait_for_selector(".now")


def play_out(phones):
    while waiting := [phone for phone in phones if not phone.get_by_text("That was your last round").count()]:
        for phone in waiting:
            if phone.locator(MOVE).count():
                press(phone, MOVE)
            else:
                phone.wait_for_timeout(100)


def test_a_class_goes_through_all_four_activities(classroom):
    _, teacher, projector, join = classroom
    phones = [join(name) for name in ("Zoë", "O'Brien", "李明")]
    everyone = [teacher, projector, phones[0]]

    def all_show(words):
        for page in everyone:
            expect(page.locator("#live")).to_contain_text(words)
            check(page)

    expect(projector.locator(".crowd li")).to_have_count(3)
    expect(projector.locator(".qr")).to_be_visible()
    check(projector)
    flip(teacher, "#leaderboard")

    start(teacher, "play", "dice", rounds="4", coach="held")
    all_show("Play the computer")
    play_out(phones)
    expect(projector.locator(".turnout")).to_contain_text("3 of 3")
    press(teacher, "#reveal")
    all_show("Class accuracy")

    press(teacher, "#ask-1")
    all_show("Ask the room")
    for phone in phones:
        expect(phone.locator("h1")).to_contain_text("Ask the room")
        press(phone, "#stop")
    press(teacher, "#votes")
    press(teacher, "#again")
    for phone in phones:
        phone.wait_for_selector("#go-on")
        press(phone, "#go-on")
    press(teacher, "#reveal")
    all_show("Vote 2")

    start(teacher, "tables", "booth", rounds="2")
    all_show("Tables")
    play_out(phones)
    press(teacher, "#reveal")
    all_show("Grades assume that everyone else plays well")

    start(teacher, "tournament", "pot")
    all_show("Tournament")
    for phone, chips in zip(phones, ("51", "67", "80"), strict=True):
        phone.fill("#set-chips", chips)
        press(phone, "#enter")
    press(teacher, "#reveal")
    all_show("Best reply to this class")
    unfold(teacher, "#attendance")
    teacher.click("#s1")
    check(teacher)


def test_a_phone_that_was_offline_catches_up_even_across_a_restart(classroom):
    server, teacher, _, join = classroom
    phone = join("Ann")
    phone.context.set_offline(True)
    start(teacher, "play", "dice")
    expect(phone.locator("#notice")).to_contain_text("No connection")
    server.kill()
    phone.context.set_offline(False)
    server.start()
    expect(phone.locator("#start")).to_be_visible()
    expect(phone.locator("#notice")).to_be_empty()
    press(phone, "#start")
    phone.reload()
    expect(phone.locator("#stop")).to_be_visible()


def test_a_live_update_never_wipes_what_is_being_typed(classroom):
    _, teacher, _, join = classroom
    phone = join("Ann")
    start(teacher, "ask", "pot")
    phone.fill("#bet", "17")
    unfold(teacher, "#attendance")
    teacher.click("#s1")
    teacher.fill("#name", "Annie")
    teacher.click("text=Rename")
    expect(phone.locator("[data-name]")).to_have_text("Annie")
    expect(phone.locator("#bet")).to_have_value("17")
    expect(phone.locator("#bet")).to_be_focused()
    teacher.click("#tab-live")
    press(teacher, "#pause")
    expect(phone.locator("#live")).to_contain_text("Paused")
    press(teacher, "#resume")
    expect(phone.locator("#bet")).to_have_value("17")
    expect(phone.locator(".forecast output")).to_have_text(["3", "37"])


@pytest.mark.parametrize("path", ["/teach", "/join", "/teach/plan/dice"])
def test_the_doors_pass_the_checks(open_page, path):
    check(open_page(path))


def test_the_history_brings_results_back_and_ending_the_class_asks_first(classroom):
    _, teacher, projector, join = classroom
    phone = join("Ann")
    start(teacher, "tournament", "booth")
    phone.wait_for_selector("#enter")
    press(phone, "#enter")
    start(teacher, "ask", "pot")
    expect(teacher.locator(".now")).to_contain_text("a pot of")
    teacher.click("#history summary")
    check(teacher)
    teacher.click("#past-1")
    check(teacher)
    teacher.click("#reveal-1")
    expect(projector.locator("#live")).to_contain_text("1 entrant")
    expect(teacher.locator(".now")).to_contain_text("Revealed")

    teacher.click("#tab-class")
    teacher.click("#ending")
    check(teacher)
    expect(projector.locator("#live")).to_contain_text("1 entrant")
    teacher.click("#ended")
    expect(phone.locator("#live")).to_contain_text("This class has ended")

    teacher.click("text=Delete this class")
    teacher.click("text=Delete it all")
    for page in (projector, phone):
        expect(page.locator("#live")).to_contain_text("This class is gone")
        expect(page.locator("[data-poll]")).to_have_count(0)
        check(page)


def test_a_rehearsal_shows_the_projector_and_a_phone_beside_the_controls(open_page):
    teacher = open_page("/teach", DESKTOP)
    teacher.click("#rehearse")
    start(teacher, "ask", "dice")
    projector = teacher.frame_locator(".rehearsal-projector iframe")
    expect(projector.locator(".turnout")).to_contain_text("23 of 24")
    teacher.frame_locator(".rehearsal-phone iframe").locator("#stop").click()
    expect(teacher.locator(".now")).to_contain_text("24 of 24")
    assert teacher.errors == []
