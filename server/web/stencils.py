"""Markup and addresses that recur from one reply to the next, made once."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from urllib.parse import urlencode

from markupsafe import Markup

from engine.core.language import Language
from server.web.languages import language
from server.web.links import script_root
from server.web.quick_jinja import QuickEnvironment


def once(macro: Callable[..., str], *arguments: Hashable, **blanks: str) -> Markup:
    """`macro | once(arguments, blank=text)` is for a macro whose output depends on its arguments alone.

    What differs each time, such as a CSRF token, is passed by name as a blank, which the macro may only print.
    """
    drawn = _with_blanks(macro, script_root(), language(), arguments, tuple(blanks))
    if not blanks:
        return drawn
    html = str(drawn)
    for name, text in blanks.items():
        html = html.replace(_blank(name), QuickEnvironment.write(text))
    return Markup(html)


def quick_query(parameters: Mapping[str, Hashable]) -> str:
    """As `urlencode`, for the links in every move's reply, most of whose parameters recur."""
    return "&".join([_encoded(name, value) for name, value in parameters.items()])


@lru_cache(maxsize=2048, typed=True)
def _encoded(name: str, value: Hashable) -> str:
    return urlencode({name: value})


@lru_cache(maxsize=2048)
def _with_blanks(
    macro: Callable[..., str], _root: str, _language: Language, arguments: tuple[Hashable, ...], names: tuple[str, ...]
) -> Markup:
    return Markup(macro(*arguments, **{name: _blank(name) for name in names}))


def _blank(name: str) -> str:
    return f"\0{name}\0"
