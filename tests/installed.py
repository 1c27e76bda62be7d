"""Uses the copy of Oddsmith that is installed in this interpreter's environment. `.ci/install` runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from http.cookiejar import CookieJar
from importlib.metadata import distribution
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from app import main as checkout
from engine.games import GAMES
from tests.support.server import ROOT, Server, environment
from tests.support.web import Page

COMMAND = Path(sys.executable).with_name("oddsmith")

NOTEBOOK = """
import sys
path = list(sys.path)
import oddsmith
assert 0 < oddsmith.worth(oddsmith.game("pot"), lambda pot: max(1, pot // 3)) < 1
assert not {"app", "engine", "server", "flask", "sqlalchemy"} & sys.modules.keys() and sys.path == path
import engine
assert engine.OWNER == "the user"
print(oddsmith.solve("dice").exact)
"""
MINE = """
import sys
from collections import Counter
import oddsmith
import engine.tournament, engine.teaching.drill_state
modules = {module for name, module in sys.modules.items() if name.startswith(("engine", "oddsmith"))}
files = Counter(module.__file__ for module in modules if module.__spec__ and module.__spec__.has_location)
assert max(files.values()) == 1 and engine is oddsmith and callable(oddsmith.tournament)

def from_five(face):
    return "bank" if face >= 5 else "roll"
"""


def output(folder, *command):
    return subprocess.check_output(command, cwd=folder, env=environment(folder), text=True, timeout=120)


def check_it_installs_one_name_whole_and_compiled(folder):
    files = [file for file in distribution("oddsmith").files if not re.match(r"\.\.|oddsmith-.*dist-info", str(file))]
    assert {file.parts[0] for file in files} == {"oddsmith"}
    installed = {
        Path(*file.parts[2:]) if file.parts[1] == "_product" else Path("engine", *file.parts[1:]) for file in files
    }
    for area in ("engine", "server", "static", "templates"):
        sources = {path.relative_to(ROOT) for path in (ROOT / area).rglob("*.*") if path.suffix != ".pyc"}
        assert sources <= installed, sources - installed
    assert all(Path(cache_from_source(file.locate())).exists() for file in files if file.suffix == ".py")
    probe = "from importlib.util import find_spec as f; print(f('app'), f('engine'), f('server'))"
    assert output(folder, sys.executable, "-c", probe) == "None None None\n"


def check_it_has_every_command(folder):
    version = f"Oddsmith {distribution('oddsmith').version}\n"
    assert output(folder, COMMAND, "--version") == version
    assert output(folder, sys.executable, "-m", "oddsmith", "--version") == version
    for name in checkout.commands:
        assert output(folder, COMMAND, name, "--help").startswith(f"Usage: oddsmith {name}")
    for game in GAMES:
        assert json.loads(output(folder, COMMAND, "solve", game, "--json"))["gap"] < 1e-9
    advice = output(folder, COMMAND, "advise", "dice", "--roll", "5", "--face", "4", "--json")
    assert json.loads(advice)["best"] == ["bank"]
    assert json.loads(output(folder, COMMAND, "simulate", "booth", "--rounds", "1000", "--json"))


def check_the_library_stands_alone_beside_a_users_own_engine(folder):
    (folder / "engine.py").write_text("OWNER = 'the user'")
    (folder / "notebook.py").write_text(NOTEBOOK)
    assert output(folder, sys.executable, "notebook.py") == "1709/324\n"
    assert output(folder, COMMAND, "--version").startswith("Oddsmith")


def check_mypy_sees_the_librarys_types(folder):
    """Where mypy is installed: `.ci/install` adds it to one of its environments."""
    assert distribution("oddsmith").locate_file("oddsmith/py.typed").exists()
    if find_spec("mypy"):
        program = "import oddsmith; reveal_type(oddsmith.tournament(oddsmith.game('pot'), ['minimum'])[0].worth)"
        assert re.search(
            r'is "(builtins\.)?float"', output(folder, sys.executable, "-m", "mypy", "--strict", "-c", program)
        )


def check_a_command_plays_a_users_function_with_one_engine(folder):
    (folder / "mine.py").write_text(MINE)
    assert output(folder, COMMAND, "text-form", "dice", "--strategy", "mine.py:from_five") == "bank-5\n"


def check_spawned_workers_finish_a_book(folder):
    """The journal of an unfinished build lacks two small tables."""
    book = (ROOT / "engine/pot/book.jsonl").read_text().splitlines(keepends=True)
    (folder / "book.jsonl.partial").write_text("".join(book[2:]))
    output(folder, COMMAND, "build-book", "--workers", "2", "--output", "book.jsonl")
    assert len((folder / "book.jsonl").read_text().splitlines()) == len(book)


class Browser:
    def __init__(self, root):
        self.root, self.opener = root, build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, url, fields=None):
        """Raises on any status but success."""
        with self.opener.open(urljoin(self.root, url), fields and urlencode(fields).encode(), timeout=60) as reply:
            return Page(SimpleNamespace(status_code=reply.status, text=reply.read().decode()))

    def submit(self, page):
        form = page.form()
        actions = form.values("action") or (["1"] if "action" in form.fields else [])
        return self.open(form.url, form.fields | ({"action": actions[0]} if actions else {}))


def play_everything(url):
    browser = Browser(url)
    for game in GAMES:
        for area in ("learn", "drill", "lab", "play"):
            page = browser.open(f"/{area}/{game}")
        for asset in re.findall(r'"(/static/[^"#]+)', page.html):
            assert browser.open(asset).html
        for _ in range(10):
            page = page if page.grades else browser.submit(page)
        assert page.grades
    assert "oddsmith restore FILE" in browser.open("/desk").text
    assert "Let phones join" in browser.submit(browser.open("/teach")).text


def spawned_children(process, expected):
    for _ in range(300):
        children = subprocess.run(["pgrep", "-P", str(process.pid), "-f", "spawn_main"], capture_output=True)
        if len(children.stdout.split()) == expected:
            return True
        time.sleep(0.1)
    return False


def check_it_serves_with_forked_and_spawned_workers(folder):
    # A folder's own modules must not be taken for ours.
    (folder / "app.py").write_text("raise SystemExit('The wrong app')")
    for method in ("fork", "spawn"):
        start_up = folder / method
        start_up.mkdir()
        (start_up / "sitecustomize.py").write_text(f"import multiprocessing as m; m.set_start_method({method!r})")
        server = Server(folder, "--workers", "2", command=[COMMAND])
        server.environment["PYTHONPATH"] = str(start_up)
        with server:
            play_everything(server.url)
            assert spawned_children(server.process, 2 if method == "spawn" else 0)
            os.killpg(server.process.pid, signal.SIGINT)
            assert server.process.wait(60) == 0
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


if __name__ == "__main__":
    for check in (
        check_it_installs_one_name_whole_and_compiled,
        check_it_has_every_command,
        check_the_library_stands_alone_beside_a_users_own_engine,
        check_mypy_sees_the_librarys_types,
        check_a_command_plays_a_users_function_with_one_engine,
        check_spawned_workers_finish_a_book,
        check_it_serves_with_forked_and_spawned_workers,
    ):
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch))
        print("  passed:", check.__name__.removeprefix("check_").replace("_", " "), flush=True)
