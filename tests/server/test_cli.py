import json

import pytest
from click.testing import CliRunner

from app import main
from engine.pot import book
from tests.support.book import assert_as_shipped

SMALL_BOOK = (book.BookKey(2, 5), book.BookKey(3, 6), book.BookKey(3, 7))


def run(command, *more):
    return CliRunner().invoke(main, [*command.split(), *map(str, more)], catch_exceptions=False)


def answer(command):
    result = run(command, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_solve_booth():
    assert answer("solve booth") == {
        "game": "booth",
        "rules": {"players": 2, "draws": 2},
        "strategy": pytest.approx([0.6180339887]),
        "values": pytest.approx([0.5, 0.5]),
        "gap": pytest.approx(0, abs=1e-9),
    }


def test_solve_dice():
    assert answer("solve dice") == {
        "game": "dice",
        "rules": {"sides": 6, "rolls": 6, "cost": 0, "mode": "cash"},
        "strategy": [{"face": face, "chance": 1.0} for face in (6, 5, 5, 5, 4)],
        "values": [1709 / 324],
        "gap": pytest.approx(0, abs=1e-9),
    }
    assert "$5.2747 (exactly 1709/324)" in run("solve dice").stdout


def test_solve_pot():
    solved = answer("solve pot")
    assert list(solved) == ["game", "rules", "strategy", "values", "gap"]
    assert solved["rules"] == {"players": 3, "start": 20, "target": 100}
    assert list(solved["strategy"]) == [str(pot) for pot in range(1, 100)]
    assert solved["strategy"]["20"] == {"11": 1.0}
    assert solved["values"] == pytest.approx([0.729629832, 0.7807034528, 0.6799267234])


@pytest.mark.parametrize(
    "rules",
    [
        "booth --players 10 --draws 10",
        "dice --rolls 1",
        "dice --sides 100 --rolls 100 --cost $0,01",
        "dice --sides 2 --cost 2",
        "dice --mode duel --sides 8",
        "dice --mode duel --sides 100 --rolls 20",
        "pot --target 15",
        "pot --players 6 --target 5 --start 4",
        "pot --players 3 --target 87",
        "pot --players 12 --target 9",
    ],
)
def test_solve_at_the_edges_of_the_rules(rules):
    assert answer(f"solve {rules}")["gap"] <= 1e-9
    assert "Worth at the start" in run(f"solve {rules}").stdout


def test_a_table_beyond_the_book_reports_progress_apart_from_its_json():
    result = run("solve pot --players 7 --target 12 --json")
    assert "least gap so far" in result.stderr
    assert len(json.loads(result.stdout)["values"]) == 7


def test_a_table_that_cannot_be_certified_in_time_fails_with_the_gap_reached():
    result = run("solve pot --target 150 --time-limit 0 --json")
    gap = json.loads(result.stdout)["gap"]
    assert result.exit_code == 1
    assert gap > 1e-9
    assert f"the gap reached is {gap:.3g}" in result.stderr


@pytest.mark.parametrize(
    ("position", "values", "best"),
    [
        ("booth --draw 1 --number 55%", {"keep": 0.3399186938, "redraw": 0.3819660113}, ["redraw"]),
        ("booth --opponents never-redraws --draw 1 --number 0.5", {"keep": 0.5, "redraw": 0.5}, ["keep", "redraw"]),
        ("dice --roll 2 --face 5", {"bank": 5, "roll": 89 / 18}, ["bank"]),
        ("dice --roll 6 --face 2", {"bank": 2}, ["bank"]),
    ],
)
def test_advise(position, values, best):
    assert answer(f"advise {position}") == {"values": pytest.approx(values), "best": best}


def test_advise_pot():
    advice = answer("advise pot --pot 20")
    assert list(advice["laps"]) == list(advice["values"])
    assert advice["laps"]["10"] == {"returns": 7 / 8, "last_chip": 4 / 8}
    assert list(advice["values"]) == [str(bet) for bet in range(1, 21)]
    assert (advice["best"], advice["values"]["19"]) == (["11"], pytest.approx(0.7160297596))
    assert "Best with a pot of 20: bet 11." in run("advise pot --pot 20").stdout


def test_advice_shows_enough_digits_to_tell_the_best_apart():
    _, keep, redraw, *_ = run("advise booth --draw 1 --number 0.618034").stdout.splitlines()
    assert keep.split()[1] != redraw.split()[1]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve chess", "No such command"),
        ("solve booth --sides 6", "No such option"),
        ("solve booth --players 11", "--players: Players must be a whole number from 2 to 10."),
        ("solve pot --target 401", "5 to 400"),
        ("solve pot --target 15 --start 20", "--start: Starting pot must be from 1 to 14"),
        ("solve pot --time-limit soon", "--time-limit: "),
        ("advise booth --draw 1", "--number: "),
        ("advise booth --draw 1 --number 0.5 --opponents cutoff-x", "--opponents: "),
        ("advise dice --roll 7 --face 1", "--roll: The roll must be a whole number from 1 to 6."),
        ("advise pot --pot 100", "1 to 99"),
        ("advise pot --pot 20 --target 101", "5 to 100"),
        ("build-book --workers 0", "1<=x<=64"),
        ("build-book --output .", "directory"),
        ("build-book --output=", "--output"),
    ],
)
def test_bad_flags_name_what_is_allowed(command, message):
    result = run(command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.fixture
def output(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "TABLES", SMALL_BOOK)
    return tmp_path / "book.jsonl"


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_solved_and_the_next_build_resumes(output, monkeypatch):
    build, starts = book.build, []

    def interrupted_after_one(path, workers, on_progress, *rest):
        counts = []

        def progress(done, total):
            on_progress(done, total)
            counts.append(done)
            if counts == [0, 1]:
                raise KeyboardInterrupt

        try:
            build(path, workers, progress, *rest)
        finally:
            starts.append(counts[0])

    monkeypatch.setattr(book, "build", interrupted_after_one)
    for command in ("build-book", "build-book --fresh"):
        stopped = run(f"{command} --workers 1 --output", output)
        assert (stopped.exit_code, output.exists()) == (130, False)
        assert "1 of 3 tables saved" in stopped.stderr
    assert "Wrote 3 certified tables" in run("build-book --workers 1 --output", output).stdout
    assert starts == [0, 0, 1]
    assert_as_shipped(output, SMALL_BOOK)


def test_a_failed_build_says_why(output, monkeypatch):
    def fail(*_):
        raise book.BuildError("A worker stopped answering.")

    monkeypatch.setattr(book, "_solve_all", fail)
    result = run("build-book --output", output)
    assert (result.exit_code, result.stderr) == (1, "Error: A worker stopped answering.\n")


def test_a_place_that_cannot_be_written_is_named(output):
    output.write_text("a file, not a folder")
    result = run("build-book --output", output / "book.jsonl")
    assert result.exit_code == 1
    assert "Choose another place with --output" in result.stderr
