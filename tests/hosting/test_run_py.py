"""run.py's virtual environment, after the Python or the folder that it was made for has changed."""

import os
import re
import subprocess

import pytest

import run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The environment's Python is a link only elsewhere.")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A file that stands for the packages, in a real environment. Leaving pip out saves seconds."""
    run_or_exit = run.run_or_exit
    monkeypatch.setattr(run, "run_or_exit", lambda command, advice: run_or_exit([*command, "--without-pip"], advice))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv/bin/python")
    run.make_environment()
    (marker := run.VENV / "installed-requirements.txt").touch()
    return marker


def move_python():
    for link in run.PYTHON.parent.glob("python*"):
        link.unlink()
        link.symlink_to(run.VENV / "no longer here")


def upgrade_python():
    config = run.VENV / "pyvenv.cfg"
    config.write_text(re.sub(r"version = .*", "version = 3.1.4", config.read_text()))


def break_python():
    run.PYTHON.unlink()
    run.PYTHON.write_text("#!/bin/sh\nexit 127\n")
    run.PYTHON.chmod(0o755)


@pytest.mark.parametrize("change", [move_python, upgrade_python, break_python])
def test_the_environment_is_rebuilt_once_for_a_changed_python(installed, change, capfd):
    change()
    run.make_environment()
    assert "Python has been upgraded or moved" in capfd.readouterr().err
    assert not installed.exists()
    prefix = subprocess.check_output([run.PYTHON, "-c", "import sys; print(sys.prefix)"], text=True)
    assert prefix.strip() == str(run.VENV)
    run.make_environment()
    assert capfd.readouterr().err == ""


def test_a_moved_folder_keeps_its_packages(installed):
    (run.VENV / "made-for").write_text("another folder")
    run.make_environment()
    assert installed.exists()
    assert (run.VENV / "made-for").read_text() == str(run.ROOT)
