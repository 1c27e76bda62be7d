"""Records what a release offers to programs. In a checkout of the release, run:

PYTHONPATH=. python PATH/TO/snapshot.py > PATH/TO/snapshot.json
"""

import ast
import inspect
import json
import tempfile
from importlib import import_module
from pathlib import Path

import click
from click.testing import CliRunner

import app
from server.settings import Settings

COMMANDS = (
    "solve booth --players 3 --draws 3",
    "solve dice --cost 0.5",
    "solve dice --mode duel --sides 8",
    "solve pot --target 12",
    "advise booth --draw 1 --number 0.55 --opponents average-chaser",
    "advise dice --roll 2 --face 5",
    "advise pot --pot 6 --seat 2 --opponents all-but-one",
    "simulate booth --rounds 1000 --seed 1 --strategy cutoff-0.5",
    "simulate dice --rounds 1000 --seed 1 --strategy bank-4",
    "simulate pot --rounds 1000 --seed 1 --strategy leave-3",
)


def public_names(path):
    """Those that the module defines or lists in `__all__`, and not those that it only imports."""
    names = []
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = [
                name.id
                for name in ast.walk(node)
                if isinstance(getattr(name, "ctx", None), ast.Store) and isinstance(name, ast.Name)
            ]
            names += ast.literal_eval(node.value) if stored == ["__all__"] else stored
    return [name for name in names if not name.startswith("_")]


def arguments(thing):
    """As "a b= *c", where = marks one that has a default. None for what is not a function or class of ours."""
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or hasattr(thing, "cache_info")):
        return None
    if not (getattr(thing, "__module__", None) or "").startswith("engine"):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return " ".join(stars.get(one.kind, "") + one.name + "=" * (one.default is not one.empty) for one in parameters)


def members(owner):
    """What our own classes give it, fields too."""
    ours = [base for base in owner.__mro__ if base.__module__.startswith("engine")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def engine_names():
    found = {}
    for path in sorted(Path("engine").rglob("*.py")):
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        names = found[module.__name__] = {}
        for name in filter(vars(module).__contains__, public_names(path)):
            thing = getattr(module, name)
            names[name] = arguments(thing)
            if inspect.isclass(thing):
                names |= {f"{name}.{member}": arguments(getattr(thing, member, None)) for member in members(thing)}
    return found


def routes(site):
    """The names inside <…> are no part of an address, so they are left out."""
    shapes = (
        ("/".join("*" if "<" in part else part for part in rule.rule.split("/")), rule)
        for rule in site.url_map.iter_rules()
    )
    return sorted({f"{method} {shape}" for shape, rule in shapes for method in rule.methods & {"GET", "POST"}})


def flags(command=app.main, path="oddsmith"):
    own = [f"{path} {flag}" for parameter in command.params for flag in parameter.opts]
    below = command.commands.items() if isinstance(command, click.Group) else ()
    return own + [flag for name, child in below for flag in flags(child, f"{path} {name}")]


def answer(command):
    return json.loads(CliRunner().invoke(app.main, [*command.split(), "--json"], catch_exceptions=False).stdout)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        offered = {
            "names": engine_names(),
            "routes": routes(app.create_app(Settings(Path(folder)))),
            "flags": flags(),
            "answers": {command: answer(command) for command in COMMANDS},
        }
    print(json.dumps(offered, indent=0))
