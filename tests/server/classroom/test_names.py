import re

import pytest

from server.classroom.names import alphabetical, free_name, read_name
from tests.support.classroom import Student

SAMS = [
    "Sam\ufe0f",
    "S\u034fam",
    "Sam\U000e0100",
    "Sam\u180b",
    "Sa\u17b4m",
    "\u202eSam",
    "S\u00adam",
    "Sa\u200dm",
    "Sam\u2800",
    "SAM",
    "\uff33\uff41\uff4d",
    "\U0001d412\U0001d41a\U0001d426",
    "Sa\u200am",
    "S\N{CYRILLIC SMALL LETTER A}m",
    "\N{CYRILLIC CAPITAL LETTER DZE}\N{GREEK CAPITAL LETTER ALPHA}\N{CYRILLIC CAPITAL LETTER EM}",
    "Sarn",
]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *((sam, "Sam") for sam in SAMS),
        *(("Sam", sam) for sam in SAMS),
        ("Zo\u00eb", "Zoe\u0308"),
        ("O'Brien", "O\u2019Brien"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("李明", "李\U000e0100明"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_another_is_numbered(first, second):
    assert free_name(read_name(second), [read_name(first)]).endswith(" (2)")


@pytest.mark.parametrize(("first", "second"), [("Ian", "Lan"), ("Zoe", "Zoë"), ("Ana", "Anna"), ("李明", "李朋")])
def test_names_that_look_different_are_left_alone(first, second):
    assert free_name(second, [first]) == second


def test_an_unseen_character_stays_only_where_it_shapes_something():
    assert read_name("Sam\ufe0f \u2764\ufe0f") == "Sam \u2764\ufe0f"
    assert read_name("\ufe0f\ufffc") == ""


def test_renaming_tells_look_alikes_apart_too(teacher):
    _, ben = teacher.enrol("Sam", "Ben")
    teacher.student_page("Ben")
    teacher.submit(name="Sam\ufe0f")
    assert "Sam (2)" in ben.look().text


def test_sorting_is_blind_to_accents_and_case():
    in_order = ["árbol", "Ben", "Émilie", "eva", "Łukasz", "Otto", "Øystein", "Zoe"]
    assert sorted(set(in_order), key=alphabetical) == in_order


def test_a_name_is_made_up_in_the_language_of_whoever_joins(app, teacher):
    student = Student(app)
    student.get("/join?lang=fr")
    student.join(teacher.code)
    moods = "Hardi|Vaillant|Brillant|Calme|Rusé|Serein|Intrépide|Malin|Chanceux|Joyeux|Agile|Rapide"
    assert re.search(rf"(?<=[a-z]) ({moods})\b", teacher.look().text)
