"""Only a game's own folder knows that the game exists. The floors are checked by import-linter."""

import ast
import re
import sys
from importlib.util import resolve_name

import pytest

from engine.games import GAMES
from tests.support.server import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in (ROOT / "app.py", *ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py"))
}
MAY_NAME_A_GAME = {"engine.games", "server.cli.book", "server.play.stages.__init__"}
WRITTEN_FOR_THE_THREE_GAMES = "engine.unit."


def imports(module, tree, relative=True):
    """Every name that is imported, in functions too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (relative or not node.level):
            source = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (f"{source}.{alias.name}" for alias in node.names)


IMPORTS = {module: set(imports(module, tree)) for module, tree in SOURCES.items()}


def inside(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def imports_of(package):
    found = [(module, name) for module, names in IMPORTS.items() if inside(module, package) for name in names]
    assert found
    return found


def test_the_engine_uses_only_numpy_babel_and_the_standard_library():
    allowed = ("engine", "numpy", "babel", *sys.stdlib_module_names)
    assert [pair for pair in imports_of("engine") if not inside(pair[1], *allowed)] == []


def test_the_engine_never_spells_its_own_name_so_it_can_be_installed_under_another():
    engine = {module: tree for module, tree in SOURCES.items() if inside(module, "engine")}
    spelt = [
        module
        for module, tree in engine.items()
        if any(inside(name, "engine") for name in imports(module, tree, relative=False))
    ]
    assert spelt == []


def test_the_server_imports_neither_the_app_nor_the_tests():
    assert [pair for pair in imports_of("server") if inside(pair[1], "app", "run", "tests", "benchmarks")] == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_no_code_outside_a_game_imports_it_or_spells_its_key(game):
    for module, tree in SOURCES.items():
        its_own = (f"engine.{game}.", f"server.play.stages.{game}", WRITTEN_FOR_THE_THREE_GAMES)
        if module not in MAY_NAME_A_GAME and not module.startswith(its_own):
            assert not any(inside(name, f"engine.{game}") for name in IMPORTS[module]), module
            assert game not in [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)], module


@pytest.mark.parametrize("game", GAMES)
def test_no_shared_template_or_script_spells_a_games_key(game):
    for path in (*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/**/*.js")):
        if path.parent.name != game:
            assert not re.search(rf"""["'/]{game}["'/]""", path.read_text(encoding="utf-8")), path
