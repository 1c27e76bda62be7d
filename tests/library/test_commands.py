"""`FILE.py:FUNCTION` on the command line."""

import json
import sys

import pytest
from click.testing import CliRunner

from app import main

MINE = """
from beside_mine import LEFT
print("loading")

def two(pot):
    print("thinking")
    return max(1, pot - LEFT)

def greedy(pot):
    return 7

if __name__ == "__main__":
    raise SystemExit("Not as a script")
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "beside_mine.py").write_text("LEFT = 2")
    (tmp_path / "Mine.py").write_text(MINE)
    (tmp_path / "broken.py").write_text("def two(pot)")
    (tmp_path / "leaves.py").write_text("import sys\nsys.exit(3)")


def run(command, *more):
    return CliRunner().invoke(main, [*command.split(), *more, "--target", "12"], catch_exceptions=False)


def answer(command, *more):
    return json.loads(run(command, *more, "--json").stdout)


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("simulate pot --rounds 100 --strategy", "exact"),
        ("simulate pot --rounds 100 --opponents", "exact"),
        ("advise pot --pot 6 --opponents", "values"),
        ("leaks pot --seat 2 --strategy", "worth"),
        ("leaks pot --opponents", "best"),
    ],
)
def test_a_function_plays_wherever_a_name_does(command, key):
    by_name = answer(command, "leave-two")[key]
    assert answer(command, "Mine.py:two")[key] == pytest.approx(by_name)
    text = run("text-form pot --strategy Mine.py:two").stdout
    assert answer(command, text)[key] == pytest.approx(by_name)
    assert run(command, "Mine.py:two").exit_code == 0


def test_a_path_may_have_a_colon_as_on_windows(tmp_path):
    file = tmp_path / ("my class.py" if sys.platform == "win32" else "C:\\my class.py")
    file.write_text(MINE)
    assert answer("leaks pot --strategy", f"{file}:two") == answer("leaks pot --strategy Mine.py:two")


@pytest.mark.parametrize("flag", ["--strategy", "--opponents"])
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("nowhere.py:two", "There is no file"),
        ("Mine.py", "Name a function too, as in Mine.py:cautious. It has two and greedy."),
        ("Mine.py:three", "Mine.py has no function called three."),
        ("Mine.py:greedy", "greedy failed at a pot of 1"),
        ("broken.py:two", "broken.py could not be run. SyntaxError"),
        ("leaves.py:two", "leaves.py failed at line 2."),
    ],
)
def test_a_file_that_cannot_play_says_why(flag, typed, message):
    result = run("simulate pot", flag, typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{flag}: {message}" in result.stderr


@pytest.mark.parametrize("name", ["app", "engine", "server"])
def test_a_file_may_import_a_neighbour_that_is_named_like_part_of_oddsmith(tmp_path, name):
    ours = sys.modules[name]
    (tmp_path / f"{name}.py").write_text("def one(pot): return 1")
    (tmp_path / "uses.py").write_text(f"from {name} import one")
    assert (
        run("text-form pot --strategy uses.py:one").stdout == run("text-form pot --strategy", f"{name}.py:one").stdout
    )
    assert run("text-form pot --strategy uses.py:one").exit_code == 0
    assert sys.modules[name] is ours
