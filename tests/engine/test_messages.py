import copy
import json
import pickle
from fractions import Fraction

import numpy as np
import pytest
from babel.messages import Catalog

from engine.core.fields import Field, FieldKind
from engine.core.figures import money, number, percent
from engine.core.language import ENGLISH, Language
from engine.core.messages import Writer, listed, pack, say, say_count, sentences, unpack
from server.web.languages import HtmlWriter
from tests.support.pseudo import language_of


@pytest.fixture(scope="module")
def polish():
    catalogue = Catalog("pl")
    catalogue.add(("{count} chip", "{count} chips"), ("{count} żeton", "{count} żetony", "{count} żetonów"))
    catalogue.add("{name} bets {bets} to win {chance}.", "Szansa {chance}: {name} stawia {bets}.")
    catalogue.add("keep", "zachowaj")
    catalogue.add("See <a>the <b>lesson</b></a>, {name}.", '<script>"{name}"</script> <a><b>lekcja</b></a>')
    return language_of("pl", catalogue)


def chips(count):
    return say_count("{count} chip", "{count} chips", count)


def passage():
    bets = say(
        "{name} bets {bets} to win {chance}.",
        name="Ana",
        bets=listed([chips(1), chips(22)], "or"),
        chance=percent(0.382, 1),
    )
    return sentences(bets, "", say("{action!c}: {cutoff:.3f}.", action=say("keep"), cutoff=np.float64(0.61803)))


def test_text_is_a_str_of_its_english():
    assert passage() == "Ana bets 1 chip or 22 chips to win 38.2%. Keep: 0.618."
    assert json.loads(json.dumps(passage())) == passage()


@pytest.mark.parametrize(
    "journey",
    [
        lambda text: text,
        lambda text: unpack(json.loads(json.dumps(pack(text)))),
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
    ],
    ids=["as made", "stored", "copied", "pickled"],
)
def test_text_goes_into_another_language_with_its_order_lists_and_figures(polish, journey):
    assert (
        Writer(polish).write(journey(passage())) == "Szansa 38,2%: Ana stawia 1 żeton lub 22 żetony. Zachowaj: 0,618."
    )


def test_a_language_has_its_own_plural_forms(polish):
    assert [Writer(polish).write(chips(count)) for count in (1, 3, 5)] == ["1 żeton", "3 żetony", "5 żetonów"]


@pytest.mark.parametrize(
    ("figure", "english", "german"),
    [
        (money(-1234.5), "−$1,234.50", "−1.234,50 $"),
        (money(0.001, signed=True), "$0.00", "0,00 $"),
        (number(0.5, 3, signed=True), "+0.500", "+0,500"),
        (percent(0.25), "25%", "25 %"),
        (listed([0.5, 0.25], ","), "0.5, 0.25", "0,5; 0,25"),
        (listed([6, 5, 4], "and then"), "6, 5 and then 4", "6; 5 and then 4"),
        (say("{worth:.2f}", worth=Fraction(17, 4)), "4.25", "4,25"),
    ],
)
def test_figures_are_written_in_the_local_way(figure, english, german):
    assert figure == english
    assert Writer(Language("de")).write(figure).replace("\N{NO-BREAK SPACE}", " ") == german


def test_plain_text_is_never_rewritten(polish):
    assert Writer(polish).write(unpack(pack("keep 0.5 {name}"))) == "keep 0.5 {name}"


def test_neither_a_value_nor_a_translation_can_add_markup(polish):
    message = say("See <a>the <b>lesson</b></a>, {name}.", name="<b>{x}", href='/learn?a="')
    assert HtmlWriter(polish).write(message) == (
        '&lt;script&gt;&#34;&lt;b&gt;{x}&#34;&lt;/script&gt; <a href="/learn?a=&#34;"><b>lekcja</b></a>'
    )


@pytest.mark.parametrize("kind", FieldKind)
def test_junk_shown_as_a_fields_value_stays_text(kind):
    shown = Field("bet", "Bet", kind=kind, choices=("a",), labels=("A",)).show("<b>")
    assert HtmlWriter(ENGLISH).write(say("It was {value}.", value=shown)).endswith("&lt;b&gt;.")
