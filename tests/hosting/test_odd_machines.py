"""Narrow encodings, odd paths and odd host names."""

import io
import json
import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from app import main
from server.runtime.settings import Settings
from server.storage.files import open_read_only
from server.web.links import public_url
from tests.support.web import Visitor

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file names.")


@pytest.fixture(params=["cp1252", "cp437", "ascii"])
def printed(request, monkeypatch):
    """What a command that succeeds prints to a pipe in that encoding."""

    def run(*words):
        pipe = io.TextIOWrapper(io.BytesIO(), request.param)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", pipe)
            with pytest.raises(SystemExit, match="0"):
                main(words)
        pipe.flush()
        # click takes ASCII for a mistake, and writes UTF-8.
        return pipe.buffer.getvalue().decode(request.param.replace("ascii", "utf-8"))

    return run


@pytest.mark.parametrize(
    "command",
    [
        "solve dice --cost 5",
        "solve booth",
        "solve pot --target 9",
        "advise dice --cost 5 --roll 1 --face 1",
        "advise booth --draw 1 --number 0.5",
        "advise pot --pot 20",
        "simulate dice --cost 5 --rounds 10",
    ],
)
def test_a_narrow_encoding_loses_no_figure(printed, command):
    def figures(text):
        return re.findall(r"-?\$?\d[\d.]*", text.replace("−", "-").replace("–", "-"))

    words = command.split()
    narrow = printed(*words)
    assert figures(narrow) == figures(CliRunner().invoke(main, words).stdout)
    assert "\\" not in narrow
    assert json.loads(printed(*words, "--json")) == json.loads(CliRunner().invoke(main, [*words, "--json"]).stdout)
    assert "Usage" in printed(*words[:2], "--help")


def test_a_backup_is_reported_whatever_its_name(printed, app, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("ODDSMITH_DATA_DIR", str(settings.data_dir))
    assert "Saved" in printed("backup", str(tmp_path / "Łódź 数学.sqlite3"))


@posix_only
@pytest.mark.parametrize("name", ["what?mode=rw", "class #2", "100%", "a%20b%(x)s", "Łódź; 数学", "file:notes"])
@pytest.mark.slow
def test_data_and_backups_live_in_any_folder(start_app, tmp_path, monkeypatch, name):
    """Two slashes are how a network path starts."""
    first, second = (Settings(Path("//", *tmp_path.parts[1:], name, leaf)) for leaf in "ab")
    player = Visitor(start_app(first))
    player.reach_decision("/play/dice")
    grades = player.move().grades
    monkeypatch.chdir(tmp_path)
    for settings, words in (
        (first, ["backup", f"{name}/{name}"]),
        (second, ["restore", f"{first.data_dir.parent}/{name}"]),
    ):
        result = CliRunner(env={"ODDSMITH_DATA_DIR": str(settings.data_dir)}).invoke(main, words)
        assert result.exit_code == 0, result.output
    player.move_to(start_app(second))
    assert player.get("/play/dice").grades == grades != []
    assert [path.name for path in tmp_path.iterdir()] == [name]


@posix_only
@pytest.mark.parametrize("path", [r"\\server\share\a #1.sqlite3", r"\\?\C:\long\a.sqlite3", r"C:\100%25\a.sqlite3"])
def test_sqlite_is_handed_a_windows_path_unchanged(tmp_path, monkeypatch, path):
    """Here the whole of such a path is one file's name."""
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(path)) as made:
        made.execute("PRAGMA user_version = 7")
    with closing(open_read_only(PureWindowsPath(path))) as opened:
        assert opened.execute("PRAGMA user_version").fetchone() == (7,)
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            opened.execute("PRAGMA user_version = 8")


@pytest.mark.parametrize("host", ["my_pc", "my_pc:8000", "_lab_.local.:8000", "[::1]:8000"])
def test_any_host_that_is_accepted_gives_whole_links(app, host):
    app.add_url_rule("/link", "link", lambda: public_url("link"))
    client, sent = app.test_client(), {"environ_overrides": {"HTTP_HOST": host}}
    assert client.get("/link", **sent).text == f"http://{host}/link"
    assert client.get("/play//dice", **sent).location == f"http://{host}/play/dice"
