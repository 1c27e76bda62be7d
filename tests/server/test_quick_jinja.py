"""The quick environment renders just what Jinja's own does."""

import pytest
from flask import Flask
from flask.templating import Environment
from jinja2 import pass_context
from markupsafe import Markup

from engine.core.figures import money
from engine.core.language import ENGLISH, Language
from engine.core.messages import Figure, say
from server.web.languages import shown_as_html, speak
from server.web.quick_jinja import QuickEnvironment

SOURCE = """
{% macro boxed(text) %}<p title="{{ text }}">{{ text }}{{ caller() }}</p>{% endmacro %}
{% for value in values %}{% set near = loop.index %}
  {{ value }} {{ twice(text=value) }} {{ peek("near") }} {% call boxed(value) %}{{ value }}{% endcall %}
  {% autoescape false %}{{ value }}{% endautoescape %}
{% endfor %}
"""
VALUES = [
    *("plain", *"<>&\"'", Markup("<i>"), 1200, 0.5, True, None, ["<"]),
    *(money(-1234.5), Figure("<"), say("It's <b>{name}</b>.", name="<"), say("{share} won.", share=0.5)),
]


@pytest.mark.parametrize("language", [ENGLISH, Language("de")], ids=["English", "German"])
def test_every_kind_of_value_and_call_comes_out_the_same(language):
    names = {"values": VALUES, "twice": lambda text: [text, text], "peek": pass_context(lambda seen, name: seen[name])}
    speak(language)
    try:
        quick, plain = (
            kind(Flask(__name__), autoescape=True, finalize=shown_as_html).from_string(SOURCE).render(names)
            for kind in (QuickEnvironment, Environment)
        )
    finally:
        speak(ENGLISH)
    assert quick == plain
    assert "It&#39;s <b>&lt;</b>." in quick
