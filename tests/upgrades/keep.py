"""Keeps a database made by this version, for later ones to open: python -m tests.upgrades.keep

NNNN.sql is the database at that revision. NNNN.json has its people's cookies, and what their pages showed.
"""

import csv
import json
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from app import create_app
from engine.games import GAMES
from server.runtime.settings import Settings
from server.storage.migrate import REVISIONS
from tests.support import lived_in
from tests.support.classroom import Teacher
from tests.support.records import all_records
from tests.support.web import Visitor

FOLDER = Path(__file__).parent / "kept"
PERSONAL = ("/round/", "/fair/", "/review/", "/student/", "/screen/", ".csv")


def shown(page):
    """What must outlast an upgrade: where the link leads, the verdicts, the step to play, and a file's rows."""
    if page.response.mimetype == "text/csv":
        return {"rows": list(csv.DictReader(page.html.lstrip("\ufeff").splitlines()))}
    turn = page.forms[0].fields.get("turn") if page.forms else None
    return {"path": page.response.request.path, "grades": page.grades, "turn": turn}


def pages_of(person, *starts):
    """Those pages, and every personal page that they lead to."""
    waiting, found = list(starts), {}
    while waiting:
        if (url := waiting.pop()) not in found:
            page = person.get(url)
            assert page.status == 200, url
            found[url] = shown(page)
            paths = (urlsplit(link).path for link in page.attributes("href"))
            waiting += [path for path in paths if any(part in path for part in PERSONAL)]
    return found


def hold_a_class(app):
    """All four activities. The last is left in mid-round."""
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Zoë", "")
    for activity, game in (("play", "dice"), ("ask", "pot"), ("tournament", "booth"), ("tables", "booth")):
        lived_in.start(teacher, activity, game)
        lived_in.take_part(students)
        teacher.do("reveal")
    teacher.start("tables", "booth", rounds="2", coach="held")
    for student in students:
        student.reach_decision(student.url)
    return teacher, students


def describe(app):
    player, (teacher, students) = lived_in.play_every_game(Visitor(app)), hold_a_class(app)
    tables = [f"/play/{game}" for game in GAMES]
    practice = [url for game in GAMES for url in (f"/learn/{game}", f"/review/{game}", f"/review/{game}/rounds")]
    practice += [f"/drill/{game}?drill={form}" for game in GAMES for form in ("practice", "streak", "test")]
    people = [
        (player, ("/progress", *tables, *practice), tables),
        (teacher, ("/teach", teacher.url), []),
        *((student, (student.url,), [student.url]) for student in students),
    ]
    private_link = next(link for link in player.get("/progress").attributes("value") if "/carry/" in link)
    return {
        "made_at": time.time(),
        "private_link": urlsplit(private_link).path,
        "people": [
            {"pages": pages_of(one, *starts), "open": rounds, "cookie": one.client.get_cookie("oddsmith").value}
            for one, starts, rounds in people
        ],
        "counts": {name: len(rows) for name, rows in all_records(app.extensions["database"]).items()},
    }


def main():
    dump = FOLDER / f"{REVISIONS[-1]}.sql"
    if dump.exists():
        sys.exit(f"{dump.name} is kept already. It stands for databases in use, so it is never made again.")
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        description, database = describe(app), app.extensions["database"]
        database.close()
        with closing(sqlite3.connect(database.url.database)) as connection:
            dump.write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")
    dump.with_suffix(".json").write_text(json.dumps(description) + "\n", encoding="utf-8")
    print(f"Kept {dump.name}: {description['counts']}")


if __name__ == "__main__":
    main()
