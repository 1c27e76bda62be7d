import base64
import random
import subprocess
import sys

import pytest

from server.runtime.logs import without_secrets
from server.runtime.settings import Settings
from tests.support.classroom import Teacher
from tests.support.remote import Remote
from tests.support.server import ROOT, environment, free_port, wait_for_port


@pytest.mark.both_databases
def test_health_sets_no_cookie_and_reads_a_table(app, database):
    reply = app.test_client().get("/healthz")
    assert (reply.status_code, reply.text, reply.headers["Cache-Control"]) == (200, "ok\n", "no-store")
    assert "Set-Cookie" not in reply.headers
    with database.write() as connection:
        connection.exec_driver_sql("DROP TABLE site")
    assert app.test_client().get("/healthz").status_code == 503


def test_health_follows_postgresql_down_and_up(start_app, tmp_path, postgres, postgres_url):
    client = start_app(Settings(tmp_path, postgres_url)).test_client()
    postgres.stop()
    assert client.get("/healthz").status_code == 503
    postgres.start()
    assert client.get("/healthz").status_code == 200


def test_a_crash_is_logged_with_its_place_and_without_the_link(app, caplog):
    teacher = Teacher(app).open_class()

    def broken_control_page(key):
        raise ZeroDivisionError(key)

    app.testing, app.view_functions["teach.control_page"] = False, broken_control_page
    assert teacher.look().status == 500
    assert teacher.url.split("/")[-1] not in caplog.text
    for clue in ("Exception on /teach/[hidden] [GET]", "in broken_control_page", "ZeroDivisionError: [hidden]"):
        assert clue in caplog.text


def test_random_keys_are_hidden():
    source = random.Random(1)
    for size in (16, 24):
        for _ in range(2000):
            raw = source.randbytes(size)
            for key in (base64.urlsafe_b64encode(raw).decode().rstrip("="), raw.hex()):
                assert without_secrets(f"GET /teach/{key}/delete") == "GET /teach/[hidden]/delete"


def test_the_request_lines_of_flask_run_hold_no_link(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "flask", "run", "--port", str(port)]
    with subprocess.Popen(command, cwd=ROOT, env=environment(tmp_path), stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for_port(port, process)
            teacher = Teacher(Remote(port)).open_class()
            teacher.get(f"/join?code={teacher.code}")
        finally:
            process.kill()
        log = process.stderr.read()
    assert "GET /teach/[hidden] " in log
    assert "GET /join?[hidden] " in log
    assert teacher.url not in log
    assert teacher.code not in log
