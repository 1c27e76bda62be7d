"""Words that do not pass through a template: the command line's, and notices kept in the cookie."""

import pytest
from click.testing import CliRunner
from flask import Flask

from app import main
from engine.core.language import ENGLISH, Language
from engine.core.messages import Writer, say
from server.cli import output
from server.web.languages import language_of_environment, speak
from server.web.notices import announce, take_notice
from tests.support.pseudo import pseudo_language

GERMAN = Language("de")


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR"}, "en"),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "fr:de", "LANG": "en_GB"}, "de"),
    ],
)
def test_the_environment_chooses_among_the_installed_languages(environment, code):
    assert language_of_environment({"en": ENGLISH, "de": GERMAN}, environment).code == code


@pytest.mark.slow
def test_a_command_refuses_and_helps_in_the_language_of_the_environment(tmp_path, monkeypatch, request):
    request.addfinalizer(lambda: speak(ENGLISH))
    monkeypatch.setattr(output, "installed_languages", lambda: {"uk": pseudo_language()})
    for command in (main, *main.commands.values()):
        for part in (command, *command.params):
            monkeypatch.setattr(part, "help", getattr(part, "help", None), raising=False)
    runner = CliRunner(env={"LANGUAGE": "uk", "ODDSMITH_DATA_DIR": str(tmp_path), "ODDSMITH_DATABASE_URL": ""})
    assert "⟦Restore over existing records" in runner.invoke(main, ["restore", "--help"]).output
    assert "⟦There is nothing to back up." in runner.invoke(main, ["backup", str(tmp_path)]).output


def test_a_notice_comes_out_of_the_cookie_in_no_language():
    app = Flask(__name__)
    app.secret_key = "only for this test"
    app.add_url_rule("/tell", "tell", lambda: announce(say("You won {share:.1f}.", share=0.5)) or "")
    app.add_url_rule("/take", "take", lambda: Writer(GERMAN).write(take_notice()))
    browser = app.test_client()
    browser.get("/tell")
    assert [browser.get("/take").text for _ in range(2)] == ["You won 0,5.", ""]
