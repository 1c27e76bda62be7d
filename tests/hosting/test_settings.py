import subprocess
import sys

import pytest

from server.runtime.settings import Settings, StartupError
from tests.support.server import ROOT, environment, free_port
from tests.support.web import Visitor

BAD_URLS = [
    "school.example",
    "ftp://school.example",
    "https://",
    "https://school.example:99999",
    "https://school.example:0",
    "https://school.example/a b",
    "https://school.example/?a=1",
    "https://school.example/#a",
    "https://school.example//a",
    "https://school.example/../a",
    "https://ann:hunter2@school.example",
    "https://[:::]",
]
BAD = [
    *(("PUBLIC_URL", url) for url in BAD_URLS),
    ("SECRET_KEY", "hunter2"),
    ("SECRET_KEY", "\udcff" * 20),
    ("TRUSTED_PROXIES", "yes"),
    *(("COURSE_SITES", site) for site in [*BAD_URLS, "*", "http://a.example", "https://a.example; script-src *"]),
    ("DESK", "maybe"),
]


@pytest.mark.parametrize(("name", "value"), BAD, ids=ascii)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(name, value):
    with pytest.raises(StartupError, match=f"ODDSMITH_{name}") as refusal:
        Settings.from_environment({f"ODDSMITH_{name}": value})
    assert "hunter2" not in refusal.value.message


@pytest.mark.parametrize("url", ["http://192.168.1.5:8000", "https://school.example/maths/v1.2", "http://[::1]:8000"])
def test_a_good_public_url_is_kept(url):
    assert Settings.from_environment({"ODDSMITH_PUBLIC_URL": f" {url}/ "}).public_url == url


@pytest.mark.parametrize("command", [["app.py", "--no-browser"], ["-m", "flask", "run"]], ids=["app", "flask"])
@pytest.mark.parametrize("name", ["public_url", "database_url"])
def test_the_start_stops_with_one_message(tmp_path, command, name):
    done = subprocess.run(
        [sys.executable, *command, "--port", str(free_port())],
        cwd=ROOT,
        env=environment(tmp_path, **{name: "nonsense"}),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"Error: ODDSMITH_{name.upper()} must")


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_configured_key_overrides_the_stored_one_without_losing_it(start_app, settings):
    visitor = Visitor(start_app())
    visitor.reach_decision("/play/booth")
    configured = start_app(Settings(settings.data_dir, settings.database_url, "a key of our own choosing"))
    assert configured.secret_key == "a key of our own choosing"
    visitor.move_to(start_app())
    assert len(visitor.move().grades) == 1
