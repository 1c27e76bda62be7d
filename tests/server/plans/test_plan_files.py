"""A plan's file goes to a colleague whole, and a bad one is refused with its cause."""

import json
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.unit import UNIT
from tests.support.plans import Planner
from tests.support.pseudo import pseudo_language

TRICKY = '<b>{title}</b> {0} "é" \\ &amp;'


def plan_file(*steps, **parts):
    record = {
        "format": "oddsmith-plan",
        "version": 1,
        "title": "Café",
        "steps": [{"type": "note", "title": "A"}, *steps],
    }
    return json.dumps(record | parts).encode()


def second(**step):
    return plan_file({"title": "B", "type": "play", "game": "dice"} | step)


@pytest.mark.slow
@pytest.mark.parametrize("key", [*GAMES, *UNIT])
def test_every_ready_plan_survives_a_file_and_the_editor(planner, key):
    content = planner.download(key).data
    assert planner.load(content).status == 200, planner.page.text
    assert planner.download().data == content
    titles = planner.titles()
    for number in range(1, len(titles) + 1):
        assert planner.submit(planner.open_step(number)).status == 200, planner.page.text
    assert planner.titles() == titles


def test_a_browser_that_accepts_compression_gets_the_file(planner):
    saved = planner.client.get(f"{planner.url}/plan/file/fair-price", headers={"Accept-Encoding": "gzip"})
    assert (saved.status_code, saved.data) == (200, planner.download("fair-price").data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_notepad_may_save_it_again(app, planner, encoding):
    content = planner.with_every_type().download().data
    colleague = Planner(app).open_class()
    colleague.load(content.decode().replace("\n", "\r\n").encode(encoding))
    assert colleague.download().data == content


BAD_FILES = [
    (b"Dear colleague", "not JSON: see line 1, column 1"),
    ('{"title": "Café"}'.encode("cp1252"), "save it again as UTF-8"),
    (b"[1]", "not a plan"),
    (b"[" * 100_000, "not a plan"),
    (b"9" * 5000, "not a plan"),
    (b" " * 300_000, "up to 256 KB"),
    (b" " * 400_000, "up to 256 KB"),
    (plan_file(version=2), "newer Oddsmith"),
    (plan_file(steps={}), "steps: This must be a list"),
    (plan_file(*[{"type": "note", "title": "B"}] * 40), "up to 40 steps"),
    (plan_file(7), "Step 2: This must be a JSON object"),
    (plan_file(homework=[{"title": "H", "settings": {"kind": "essay"}}]), "Homework 1: What to set must be"),
    (second(type="dance"), "Step 2: Its type must be"),
    (second(game="chess"), "Step 2: The game must be"),
    (second(settings={"rolls": 0}), "Step 2: Rolls must be"),
    (second(settings={"ruonds": 3}), "Step 2: “ruonds” is not one of"),
    (second(type="tables"), "Step 2:"),
    (second(type="lesson", page="nowhere"), "Step 2: The lesson has no such step"),
    (second(type="lab", page="nowhere"), "Step 2: That is no view of the lab"),
    (second(type="lab", page="/example.org"), "Step 2: That is no view of the lab"),
    (second(type="lab", settings={"download": "svg"}), "Step 2: That is no view of the lab"),
    (second(say="a\0b"), "Step 2: say: This holds a character that cannot be shown (U+0000)"),
    (second(**{"\ud800": 1}), "Step 2: This holds a character that cannot be shown (U+D800)"),
    (second(title={"say": ["{x.y}", ""], "with": {}}), "Step 2: title: This must be text"),
    (second(type="question"), "Step 2: A question's kind must be"),
]


@pytest.mark.slow
def test_a_bad_file_is_refused_with_its_cause(planner):
    for content, cause in BAD_FILES:
        page = planner.load(content)
        assert page.status in (413, 422), cause
        assert cause in page.text
    assert "Café" not in planner.tab().text


def test_a_files_text_stays_text(planner):
    step = {"type": "note", "title": TRICKY, "ask": TRICKY, "say": TRICKY}
    homework = [{"title": TRICKY, "settings": {"kind": "run", "setup": "dice"}}]
    pages = [planner.load(plan_file(steps=[step], title=TRICKY, aims=[TRICKY], homework=homework))]
    pages += [planner.get(pages[0].link("/paper/")), planner.use_plan(planner.plan_key), planner.next_step()]
    for page in (*pages, planner.screen(), planner.tab()):
        assert TRICKY in page.text
        assert "<b>{title}" not in page.html
    assert "filename=plan-b-title-b-0-e-amp.json" in planner.download().headers["Content-Disposition"]
    assert "“{x}<i>” is not one of" in planner.load(second(**{"{x}<i>": 1})).text


def test_the_example_in_the_guide_loads(planner):
    guide = (Path(__file__).parents[3] / "docs/teaching/plans.md").read_text(encoding="utf-8")
    assert planner.load(guide.split("```json")[1].split("```")[0].encode()).status == 200
    assert len(planner.titles()) == 4


def test_a_copy_and_a_file_hold_the_words_in_the_copiers_language(app, planner):
    language = pseudo_language()
    app.extensions["languages"][language.code] = language
    planner.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language.code
    content = planner.download("fair-price").data
    planner.begin("fair-price")
    del planner.client.environ_base["HTTP_ACCEPT_LANGUAGE"]
    copied = planner.saved()["steps"]
    assert copied[0]["title"].startswith("⟦")
    assert copied[0]["question"]["prompt"].startswith("⟦")
    planner.load(content)
    assert planner.saved()["steps"] == copied
