"""Takes the pictures in docs/images afresh. Run as `python -m tests.pictures [NAME ...]`.

The deals differ from one run to the next, so look at each picture before you commit it.
"""

import base64
import re
import sys
import tempfile
from functools import partial
from random import Random

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, PHONE, launch, new_page, press
from tests.support.classroom import Teacher
from tests.support.remote import Remote
from tests.support.running import ranked_actions
from tests.support.server import ROOT, Server

PUBLIC_URL = "http://192.168.1.23:8000"
"""Only printed on the projector. Every request goes to loopback."""
LAPTOP = {"width": 1160, "height": 720}
PROJECTOR = {"width": 1280, "height": 720}
STUDENTS = 18
SHORT_PHONE = PHONE | {"height": 592}
GAP = 12


def is_deciding(page):
    return bool(page.get_attribute("#table", "data-setup"))


def take_step(page, well=True):
    """In a run: the best or the worst move if one is due, and otherwise the button that goes on."""
    if not is_deciding(page):
        return press(page, "#table form button")
    ranked = ranked_actions(page.get_attribute("#table", "data-setup"), page.get_attribute("#table", "data-position"))
    return press(page, f"#table button[name=action][value={ranked[-1 if well else 0]}]")


def reach_stage(page, number):
    while not page.locator(".kicker", has_text=f"Stage {number}").count():
        take_step(page)


def shot(page, **options):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    return page.screenshot(**options)


def side_by_side(open_page, shots):
    size = {"width": len(shots) * (PHONE["width"] + GAP) + GAP, "height": SHORT_PHONE["height"] + 2 * GAP}
    page = open_page("about:blank", size)
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}">' for png in shots)
    page.set_content(f'<body style="margin:{GAP}px; display:flex; gap:{GAP}px; background:#211a3e">{images}')
    return page.screenshot()


def run_phone(open_page, _site):
    page = open_page("/run/dice", PHONE)
    cropped = partial(shot, page, clip={"x": 0, "y": 0, **SHORT_PHONE})
    reach_stage(page, 2)
    shots = [cropped()]
    take_step(page)
    shots.append(cropped())
    take_step(page, well=False)
    return side_by_side(open_page, [*shots, cropped()])


def run_wide(open_page, _site):
    page = open_page("/run/booth", LAPTOP)
    reach_stage(page, 3)
    while not page.locator("#table .outcome").count():
        take_step(page)
    page.wait_for_selector(".pictures")
    return shot(page)


def pot_lap(open_page, _site):
    page = open_page("/play/pot", LAPTOP | {"height": 924})
    press(page, "#start")
    press(page, "#toss")
    page.wait_for_selector(".pictures")
    return shot(page)


def projector_join(open_page, site):
    teacher = Teacher(site).open_class()
    teacher.enrol(*[""] * STUDENTS)
    return shot(open_page(teacher.screen_url, PROJECTOR))


def projector_results(open_page, site):
    """Each student has a cutoff of their own."""
    random = Random(0)
    teacher = Teacher(site).open_class()
    students = teacher.enrol(*[""] * STUDENTS)
    teacher.set("leaderboard")
    teacher.start("play", "booth", rounds="8")
    for student in students:
        cutoff = random.uniform(0.35, 0.8)
        student.look()
        while student.page.forms and student.page.form().buttons:
            if student.to_move:
                student.submit(action="keep" if number_in_hand(student.page) >= cutoff else "redraw")
            else:
                student.submit()
    teacher.do("reveal")
    return shot(open_page(teacher.screen_url, PROJECTOR))


def number_in_hand(page):
    return float(re.search(r">(0\.\d+)</b></span>", page.html)[1])


def control(open_page, _site):
    page = open_page("/teach/plan/payoff-matrix", DESKTOP | {"height": 840})
    page.get_by_role("button", name="Rehearse").click()
    press(page, "#next-step")
    projector = page.frame_locator(".rehearsal-projector iframe")
    expect(page.locator(".now")).to_contain_text("23 of 24", timeout=60_000)
    press(page, ".now button.primary")
    for screen in (projector, page.frame_locator(".rehearsal-phone iframe")):
        screen.locator("table").first.wait_for()
    return shot(page)


PICTURES = {
    take.__name__.replace("_", "-"): take
    for take in (run_phone, run_wide, pot_lap, projector_join, projector_results, control)
}


def open_at(browser, url, path, viewport):
    page = new_page(browser, url, viewport)
    page.goto(path)
    return page


def main(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, public_url=PUBLIC_URL) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name in names or PICTURES:
            picture = PICTURES[name](partial(open_at, browser, server.url), Remote(server.port))
            (ROOT / f"docs/images/{name}.png").write_bytes(picture)
            for context in browser.contexts:
                context.close()


if __name__ == "__main__":
    main(sys.argv[1:])
