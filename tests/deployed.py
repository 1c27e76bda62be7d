"""The container, the compose file and the unit. `.ci/deploy` builds the image and runs these; the suite does not."""

import json
import os
import re
import shlex
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from string import Template

import pytest

from tests.support.postgres import ROLE
from tests.support.remote import Remote
from tests.support.server import ROOT, free_port, wait_for_port
from tests.support.web import Visitor

IMAGE = "oddsmith-trial"
COMPOSE = ["docker-compose", "--file", ROOT / "deploy/container/compose.yaml", "config", "--format", "json"]
UNIT = ROOT / "deploy/systemd/oddsmith.service"
USER = 10001


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout.strip()


def on_loopback(command, port):
    """A chroot shares this machine's network, which a real container would not."""
    return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command]


def server_beneath(process_id):
    """What buildah runs, beneath its own helpers."""
    while Path(f"/proc/{process_id}/comm").read_text().strip() != "oddsmith":
        (process_id,) = output("pgrep", "--parent", str(process_id)).split()
    return int(process_id)


class Container:
    def __init__(self, name):
        self.name = name
        self.port = free_port()
        self.config = json.loads(output("buildah", "inspect", "--type", "image", IMAGE))["Docker"]["config"]

    def command(self, words, environment=None, flags=()):
        settings = [f"--env={name}={value}" for name, value in (environment or {}).items()]
        return ["buildah", "run", "--cap-drop=ALL", *flags, *settings, self.name, "--", *on_loopback(words, self.port)]

    def is_healthy(self):
        return subprocess.run(self.command(self.config["Healthcheck"]["Test"][1:]), capture_output=True).returncode == 0

    @contextmanager
    def serving(self, words, **options):
        """It must run unprivileged, and end by itself on SIGTERM within Docker's ten seconds."""
        with subprocess.Popen(self.command(words, **options)) as process:
            wait_for_port(self.port, process, seconds=180)
            server = server_beneath(process.pid)
            try:
                assert re.search(rf"^Uid:\t{USER}\t", Path(f"/proc/{server}/status").read_text(), re.M)
                yield Remote(self.port)
            finally:
                os.kill(server, signal.SIGTERM)
            assert process.wait(10) == 0


@pytest.fixture(scope="module")
def container():
    name = output("buildah", "from", "--pull-never", IMAGE)
    yield Container(name)
    output("buildah", "rm", name)


def play_a_move(site):
    player = Visitor(site)
    player.reach_decision("/play/booth")
    assert len(player.move().grades) == 1
    return player


def test_the_container_plays_keeps_its_records_and_backs_them_up(container):
    entry = container.config["Entrypoint"]
    assert list(container.config["Volumes"]) == ["/data"]
    with container.serving(entry) as site:
        player = play_a_move(site)
        assert container.is_healthy()
    assert not container.is_healthy()
    with container.serving(entry):
        assert len(player.get("/play/booth").grades) == 1
    output(*container.command([*entry, "backup", "/data/saved.sqlite3"]))
    assert output(*container.command(["stat", "--format=%u", "/data/saved.sqlite3"])) == str(USER)


def test_compose_has_no_default_password():
    refused = subprocess.run(COMPOSE, capture_output=True, text=True, env=os.environ | {"ODDSMITH_PUBLIC_URL": "x"})
    assert refused.returncode != 0
    assert "POSTGRES_PASSWORD" in refused.stderr


def test_the_compose_files_settings_reach_postgresql(container, postgres):
    given = {"POSTGRES_PASSWORD": postgres.password, "ODDSMITH_PUBLIC_URL": "http://school.example"}
    services = json.loads(output(*COMPOSE, env=os.environ | given))["services"]
    database = services["database"]["environment"]
    assert (database["POSTGRES_USER"], database["POSTGRES_PASSWORD"]) == (ROLE, postgres.password)
    postgres.execute(f"CREATE DATABASE {database['POSTGRES_DB']}")
    environment = services["oddsmith"]["environment"]
    url = environment["ODDSMITH_DATABASE_URL"]
    environment["ODDSMITH_DATABASE_URL"] = url.replace("@database/", f"@127.0.0.1:{postgres.port}/")
    output(*services["database"]["healthcheck"]["test"][1:], f"--port={postgres.port}")
    with container.serving(container.config["Entrypoint"] + services["oddsmith"]["command"], environment=environment):
        play_a_move(Remote(container.port))
    assert postgres.execute("SELECT count(*) FROM decisions", postgres.url(database["POSTGRES_DB"])) == [(1,)]


def test_systemd_accepts_the_unit_and_finds_it_well_confined(container, tmp_path):
    installed = tmp_path / UNIT.name
    root = output("buildah", "mount", container.name)
    installed.write_text(UNIT.read_text().replace("ExecStart=", f"ExecStart={root}"))
    assert output("systemd-analyze", "verify", installed, stderr=subprocess.STDOUT) == ""
    print(output("systemd-analyze", "security", "--offline=true", "--threshold=20", installed).splitlines()[-1])


def test_the_units_command_serves_as_an_unprivileged_user(container, tmp_path):
    """The image has Oddsmith where the unit expects it."""
    unit = UNIT.read_text()
    environment = dict(pair.split("=") for line in re.findall("^Environment=(.*)", unit, re.M) for pair in line.split())
    words = shlex.split(Template(re.search("^ExecStart=(.*)", unit, re.M)[1]).substitute(environment))
    os.chown(tmp_path, USER, USER)
    state_directory = f"--volume={tmp_path}:{environment['ODDSMITH_DATA_DIR']}"
    with container.serving(words, environment=environment, flags=[state_directory]) as site:
        play_a_move(site)
    assert (tmp_path / "oddsmith.sqlite3").stat().st_uid == USER
