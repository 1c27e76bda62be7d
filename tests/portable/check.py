"""Uses the newest zip in dist/ as a teacher would. `.ci/portable` and the release workflow run it.

Any arguments pick the checks that have one of them in their name.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.request import url2pathname

from engine.games import GAMES
from server.runtime.about import VERSION
from tests.portable.computer import WINDOWS, Computer, close_window, press_ctrl_c
from tests.support.classroom import Student, Teacher
from tests.support.homework import address, set_homework
from tests.support.remote import Remote
from tests.support.server import ROOT
from tests.support.web import Visitor

LARGEST_ZIP = 60_000_000
LANGUAGES = ["en", *(path.stem for path in ROOT.glob("server/web/locales/*.po"))]


def time_the_start(computer, server, occasion):
    browser = computer.wait_for_browser()
    opened = time.monotonic() - server.began
    assert Visitor(server.site).get("/").status == 200
    shown = time.monotonic() - server.began
    print(f"  {occasion}: browser opened after {opened:.2f} s, first page after {shown:.2f} s")
    assert browser["opened"] == f"{server.url}/"
    assert [name for name, value in browser.items() if "_internal" in value] == []


def play_each_game(site):
    player = Visitor(site)
    for game in GAMES:
        for area in ("learn", "drill", "lab", "run", "play"):
            assert player.get(f"/{area}/{game}").status == 200, (area, game)
        for asset in re.findall(r'"(/static/[^"#]+)', player.page.html):
            assert player.client.get(asset).status_code == 200, asset
        player.reach_decision(f"/play/{game}")
        assert player.finish_round().grades
    assert player.get("/daily").status == 200


def run_a_class(site):
    teacher = Teacher(site).open_class()
    students = [Student(site).join(teacher.code, name) for name in ("Zoë", "Иван")]
    teacher.start("play", "dice", rounds="2")
    for student in students:
        student.play_on()
    assert "2 of 2 finished" in teacher.screen().text
    assert {row["student"] for row in teacher.export()} == {"Zoë", "Иван"}
    task = set_homework(teacher, "test", zone="America/Bogota", due="2099-01-31T16:00")
    for language in LANGUAGES:
        for url in (students[0].url, address(students[0], task)):
            page = students[0].get(url, headers={"Accept-Language": language})
            assert (page.status, page.attributes("lang")[0]) == (200, language)
    return teacher


def check_a_class_outlives_a_restart_and_comes_back_from_a_backup(computer):
    with computer.serving() as server:
        time_the_start(computer, server, "first start")
        play_each_game(server.site)
        teacher = run_a_class(server.site)
        decisions = teacher.export()
        computer.output("backup", "copie de sûreté.sqlite3")
        press_ctrl_c(server)
    computer.output("restore", "copie de sûreté.sqlite3", data="récupérées")
    for data, occasion in (("données", "restart"), ("récupérées", "restored")):
        with computer.serving(data=data) as server:
            time_the_start(computer, server, occasion)
            teacher.move_to(Remote(server.port).test_client().application)
            assert teacher.export() == decisions
            close_window(server)


def press(teacher, control):
    page = teacher.get("/teach")
    return teacher.client.post(f"/desk/{control}", data={"csrf_token": page.form().fields["csrf_token"]})


def phone_gets_in(server):
    """A second loopback address stands for the network: only the phones' server listens there."""
    try:
        with closing(HTTPConnection("127.0.0.2", server.port, timeout=60)) as phone:
            phone.request("GET", "/join")
            return phone.getresponse().status == 200
    except ConnectionRefusedError:
        return False


def check_it_needs_no_terminal(computer):
    with computer.serving() as server:
        computer.wait_for_browser()
        teacher = Visitor(server.site)
        assert not phone_gets_in(server)
        for control, let_in in (("let-phones-join", True), ("stop-phones", False), ("let-phones-join", True)):
            press(teacher, control)
            assert phone_gets_in(server) == let_in, control
        press_ctrl_c(server)
        assert not phone_gets_in(server)
    with computer.serving() as server:
        computer.wait_for_browser()
        teacher = Visitor(server.site)
        computer.notes.unlink()
        computer.output()
        assert computer.wait_for_browser()["opened"] == f"{server.url}/"
        assert press(teacher, "backup").data.startswith(b"SQLite format 3")
        press(teacher, "quit")
        assert server.process.wait(60) == 0
        assert server.frees_port()


def check_it_has_every_command(computer):
    assert computer.output("--version").split() == [b"Oddsmith", VERSION.encode()]
    assert computer.output("--help").startswith(b"Usage: ")
    assert json.loads(computer.output("solve", "pot", "--json"))["gap"] < 1e-9
    assert json.loads(computer.output("advise", "dice", "--roll", "5", "--face", "4", "--json"))["best"] == ["bank"]
    assert json.loads(computer.output("simulate", "booth", "--rounds", "1000", "--json"))
    (computer.home / "mine.py").write_text("def from_five(face): return 'bank' if face >= 5 else 'roll'")
    assert computer.output("text-form", "dice", "--strategy", "mine.py:from_five").strip() == b"bank-5"


def check_spawned_workers_finish_a_book(computer):
    book = (ROOT / "engine/pot/book.jsonl").read_bytes().splitlines(keepends=True)
    (computer.home / "book.jsonl.partial").write_bytes(b"".join(book[1:]))
    computer.output("build-book", "--workers", "1", "--output", "book.jsonl")
    assert len((computer.home / "book.jsonl").read_bytes().splitlines()) == len(book)


def check_a_refusal_with_no_terminal_is_shown_in_the_browser(computer):
    computer.notes.unlink(missing_ok=True)
    refused = subprocess.run([computer.program], env=computer.environment(secret_key="short"), capture_output=True)
    note = Path(url2pathname(computer.wait_for_browser()["opened"].removeprefix("file://")))
    assert refused.returncode == 1
    assert note.read_text(encoding="utf-8-sig").startswith("ODDSMITH_SECRET_KEY needs")
    shutil.rmtree(note.parent)


def check_it_has_a_read_me_and_licences(computer):
    assert (computer.folder / "Read me.txt").exists()
    licences = (computer.folder / "Licences.txt").read_text(encoding="utf-8").lower()
    for name in ("python", "babel", "flask", "granian", "numpy", "sqlalchemy", "tzdata", "pyinstaller"):
        assert re.search(rf"=\n{name} \d", licences), name


def check_run_py_serves_and_stops(computer):
    for stop in (press_ctrl_c, close_window):
        with computer.serving([Path(sys._base_executable), ROOT / "run.py"]) as server:
            time_the_start(computer, server, "run.py")
            assert Visitor(server.site).reach_decision("/play/pot").status == 200
            stop(server)


def contents(folder):
    return {path: path.stat().st_size for path in folder.rglob("*")}


def main():
    archive = max(ROOT.glob("dist/Oddsmith-*.zip"), key=os.path.getmtime)
    print(f"{archive.name}: {archive.stat().st_size / 1e6:.1f} MB")
    assert archive.stat().st_size < LARGEST_ZIP
    checks = [
        check_a_class_outlives_a_restart_and_comes_back_from_a_backup,
        check_it_needs_no_terminal,
        check_it_has_every_command,
        check_spawned_workers_finish_a_book,
        check_a_refusal_with_no_terminal_is_shown_in_the_browser,
        check_it_has_a_read_me_and_licences,
        check_run_py_serves_and_stops,
    ]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=WINDOWS) as scratch:
        computer = Computer(archive, Path(scratch))
        unpacked = contents(computer.folder)
        for check in checks:
            if any(word in check.__name__ for word in sys.argv[1:] or ["check"]):
                check(computer)
                print("  passed:", check.__name__.removeprefix("check_").replace("_", " "), flush=True)
        assert contents(computer.folder) == unpacked, "It wrote to its own folder."


if __name__ == "__main__":
    main()
