"""A pseudo-language that brackets the words of every message, and ways to find words that are in no message."""

import ast
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from html.parser import HTMLParser
from io import BytesIO

from babel.messages.mofile import write_mo
from jinja2 import Environment, nodes

from engine.core.language import Language
from engine.core.messages import CONTEXT_END
from tests.support.server import ROOT
from tools.catalogues import KEYWORDS, source_messages

SCRIPTS = sorted(ROOT.glob("static/**/*.js"))

_VALUE_OR_TAG = re.compile(r"(\{[^}]*\}|</?[a-z]+>)")
_BRACKETED = re.compile("⟦[^⟧]*⟧")
_WORD_OR_ENGLISH_FIGURE = re.compile(r"[A-Za-z]{2,}|\d\.\d|\$\d")
_PROSE = re.compile(r"^\s*[A-Z][a-z]*,? [a-z]|[a-z] [a-z]+[.?!](\s|$)")
_CLASS_CODE = r"\b(?!\d{6})[A-Z0-9]{6}\b"  # In a page's title, where nothing can be marked translate="no".
_READ_ALOUD = ("aria-label", "aria-valuetext", "title", "placeholder", "alt", "label")
_NOT_PROSE = ("script", "style", "code", "textarea")
_VOID = ("input", "img", "meta", "link", "br", "hr", "wbr")
# What these are given is read by programmers, or by whoever reads the logs.
_NOT_FOR_USERS = re.compile(r"(Value|Type|Attribute|Runtime|Busy|Lookup)Error|logger\.|re\.compile")


class Bracketing(NullTranslations):
    """Translates any message, or only those that are `known`."""

    def __init__(self, known=None):
        super().__init__()
        self._known = known

    def gettext(self, message):
        return self._translate(message, message)

    def ngettext(self, one, many, count):
        return self._translate(one, one if count == 1 else many)

    def _translate(self, message, form):
        context, _, english = message.rpartition(CONTEXT_END)
        is_known = self._known is None or (context, english) in self._known
        return _bracketed(form.rpartition(CONTEXT_END)[2]) if is_known else form


def pseudo_language():
    """It knows what a catalogue would list. It is filed as Ukrainian: decimal commas, and no Latin letters in lists."""
    return Language("uk", Bracketing({(source.context, source.forms[0]) for source in source_messages()}), "uk")


def language_of(code, catalogue):
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return Language(code, GNUTranslations(BytesIO(compiled.getvalue())), code)


@cache
def _bracketed(pattern):
    parts = _VALUE_OR_TAG.split(pattern)
    return "".join(f"⟦{part}⟧" if part and not index % 2 else part for index, part in enumerate(parts))


class _Texts(HTMLParser):
    """What a person reads or hears, except where the page says translate="no"."""

    def __init__(self, html, attributes=_READ_ALOUD):
        super().__init__()
        self._attributes = attributes
        self.found = []
        self._open = []
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag not in _VOID:
            self._open.append((tag, tag in _NOT_PROSE or attributes.get("translate") == "no"))
        self.found += [text for name, text in pairs if text and name in self._attributes]

    def handle_endtag(self, tag):
        while any(tag == name for name, _ in self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, text):
        if not any(exempt for _, exempt in self._open):
            self.found.append(text)


def untranslated(html, names=()):
    """The texts of a page in the pseudo-language that have a bare word, or a figure in English notation."""
    exempt = "|".join(
        [_BRACKETED.pattern, "Oddsmith", _CLASS_CODE, *map(re.escape, sorted(names, key=len, reverse=True))]
    )
    return {text.strip() for text in _Texts(html).found if _WORD_OR_ENGLISH_FIGURE.search(re.sub(exempt, " ", text))}


def unprotected(html, names):
    """The names, codes and addresses in a page's body that a browser's translator would be free to rewrite."""
    body = re.sub(r"(?s)<title>.*?</title>", "", html)
    wanted = "|".join([_CLASS_CODE, r"https?://\S+", *(rf"\b{re.escape(name)}\b" for name in names)])
    texts = _Texts(body, attributes=()).found
    return {text.strip() for text in texts if re.search(wanted, _BRACKETED.sub(" ", text))}


def bare_prose_in_python(source):
    """Literals that read like a sentence, and are in no message. This reaches branches that no page shows."""

    def literals(node):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return
        if isinstance(node, ast.Call) and _NOT_FOR_USERS.search(ast.unparse(node.func)):
            return
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call) and (callee := ast.unparse(node.func)) in KEYWORDS:
            patterns = node.args[: 1 if callee == "say" else 2]
            yield from (f"Not a literal: {ast.unparse(one)}" for one in patterns if not isinstance(one, ast.Constant))
            children = [child for child in children if child not in patterns]
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        for child in children:
            yield from literals(child)

    return [text for text in literals(ast.parse(source)) if _PROSE.search(text)]


def bare_prose_in_template(source):
    tree = Environment().parse(re.sub(r"\{% block theme %\}[a-z ]*", "{% block theme %}", source))  # CSS classes.
    said = [call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in KEYWORDS]
    patterns = {id(pattern) for call in said for pattern in call.args[:2]}
    constants = (str(constant.value) for constant in tree.find_all(nodes.Const) if id(constant) not in patterns)
    markup = " ".join(data.data for data in tree.find_all(nodes.TemplateData))
    words = (text for text in untranslated(markup) if re.search("[A-Za-z]{2,}", text))
    return [*filter(_PROSE.search, constants), *words]


def bare_prose_in_script(source):
    code = re.sub(r"(^|\s)//.*", "", source)
    return [text for _, text in re.findall(r"""(["'`])(.*?)\1""", code) if _PROSE.search(text)]
