"""Imports go one way, and only a game's own folder knows that the game exists."""

import ast
import re
import sys
from graphlib import CycleError, TopologicalSorter

import pytest

from engine.registry import GAMES
from tests.support.server import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
    for path in (ROOT / "app.py", *ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py"))
}
MAY_NAME_A_GAME = {"engine.registry", "server.cli.book"}


def imports(node, for_types=True):
    """Every module that is imported, in functions too. `for_types` includes those that only mypy follows."""
    if isinstance(node, ast.Import):
        return {alias.name for alias in node.names}
    if isinstance(node, ast.ImportFrom):
        assert not node.level, "A relative import would slip past these tests."
        names = (f"{node.module}.{alias.name}" for alias in node.names)
        return {name if name in SOURCES else node.module for name in names}
    if isinstance(node, ast.If) and not for_types and ast.unparse(node.test) == "TYPE_CHECKING":
        return set()
    return set().union(*(imports(child, for_types) for child in ast.iter_child_nodes(node)))


IMPORTS = {module: imports(tree) for module, tree in SOURCES.items()}


def inside(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def imports_of(package):
    found = [(module, name) for module, names in IMPORTS.items() if inside(module, package) for name in names]
    assert found
    return found


def cycle_in(sources):
    try:
        TopologicalSorter({module: imports(tree, for_types=False) for module, tree in sources.items()}).prepare()
    except CycleError as error:
        return set(error.args[1])
    return set()


def test_the_engine_uses_only_numpy_and_the_standard_library():
    allowed = ("engine", "numpy", *sys.stdlib_module_names)
    assert [pair for pair in imports_of("engine") if not inside(pair[1], *allowed)] == []


def test_the_server_imports_neither_the_app_nor_the_tests():
    assert [pair for pair in imports_of("server") if inside(pair[1], "app", "run", "tests", "benchmarks")] == []


def test_storage_reaches_no_route_even_indirectly():
    routes = {module for module, tree in SOURCES.items() if "Blueprint(" in ast.unparse(tree)}
    assert "server.play.routes" in routes
    reached, waiting = set(), {name for _, name in imports_of("server.storage")}
    while waiting:
        reached |= waiting
        waiting = {name for module in waiting for name in IMPORTS.get(module, ())} - reached
    assert reached & {*routes, "server.pages"} == set()


def test_there_is_no_cycle():
    assert cycle_in(SOURCES) == set()


def test_a_cycle_hidden_in_a_function_would_be_found():
    planted = SOURCES | {"engine.fields": ast.parse("def late():\n    from engine import protocol")}
    assert {"engine.fields", "engine.protocol"} <= cycle_in(planted)


@pytest.mark.parametrize("game", GAMES)
def test_no_code_outside_a_game_imports_it_or_spells_its_key(game):
    for module, tree in SOURCES.items():
        if module not in MAY_NAME_A_GAME and not inside(module, f"engine.{game}"):
            assert not any(inside(name, f"engine.{game}") for name in IMPORTS[module]), module
            assert game not in [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)], module


@pytest.mark.parametrize("game", GAMES)
def test_no_shared_template_or_script_spells_a_games_key(game):
    for path in (*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/**/*.js")):
        if path.parent.name != game:
            assert not re.search(rf"""["'/]{game}["'/]""", path.read_text(encoding="utf-8")), path
