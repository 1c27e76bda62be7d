"""Rosters as spreadsheets, Moodle and Canvas give them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.fields import InputError
from server.roster.reading import read_roster
from server.roster.sheet import LARGEST_ROSTER, text_of, tidy

BOTH = [("Zoë Lee", "007"), ("Bo Chan", "012")]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
    f'"Lee, Zoë",51,007,zlee,A,9\n"Chan, Bo",52,012,bchan,A,8\n"Student, Test",53,,{"0a" * 20},A,\n'
)


def read(text):
    return [(entry.name, entry.school_id) for entry in read_roster(tidy(text)).entries]


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("Zoë Lee,007\nBo Chan,012", "plain"),
        ("Leerling,Nummer\nZoë Lee,007\nBo Chan,012", "plain"),
        ("Zoë Lee, 007\r\n\r\nBo Chan, 012\r\n", "plain"),
        ("007\tZoë Lee\t10B\r012\tBo Chan\t10B", "plain"),
        ("Zoë;Lee;007\nBo;Chan;012\n;;", "plain"),
        ("Lee, Zoë,007\nBo Chan,012", "plain"),
        ('007, "Lee, Zoë"\n012, "Chan, Bo"', "plain"),
        ('sep=;\nClass 10B;\n\nNAME ;Student ID\nLee, Zoë;="007"\nChan, Bo;\'012', "plain"),
        ("name,id\nLee, Zoë,007\nname,id\nChan, Bo,012", "plain"),
        ("Name;Vorname;Matrikelnummer\nLee;Zoë;007\nChan;Bo;012", "plain"),
        ("Nom;Prénom;N° étudiant\nLee;Zoë;007\nChan;Bo;012", "plain"),
        ('"First name","Last name","ID number","Email address"\nZoë,Lee,007,z@x.example\nBo,Chan,012,', "moodle"),
        ("Nombre,Apellido(s),Número de ID,Institución\nZoë,Lee,007,\nBo,Chan,012,", "moodle"),
        ("Prénom;Nom de famille;Numéro d’identification;Total\nZoë;Lee;007;9,5\nBo;Chan;012;8,5", "moodle"),
        ("Vorname,Nachname,ID-Nummer,E-Mail-Adresse\nZoë,Lee,007,\nBo,Chan,012,", "moodle"),
        (CANVAS, "canvas"),
        ("LastName,FirstName,ID,SIS Login ID\n    Points Possible,,,\nLee,Zoë,007,z\nChan,Bo,012,b", "canvas"),
        ("Estudiante;ID;ID de usuario SIS\nPuntos posibles;;\nLee, Zoë;1;007\nChan, Bo;2;012", "canvas"),
    ],
)
def test_every_form_gives_the_same_students(text, layout):
    assert read(text) == BOTH
    assert read_roster(tidy(text)).layout == layout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding(encoding):
    assert read(text_of(CANVAS.encode(encoding))) == BOTH


def test_names_alone():
    names = read('Zoë Lee\nChan, Bo\n"King, Max, Jr."\nStudent 4\n李明')
    assert names == [("Zoë Lee", ""), ("Bo Chan", ""), ("Max King Jr.", ""), ("Student 4", ""), ("李明", "")]


def test_row_numbers_are_not_ids():
    assert read("1,Ann\n2,Bo\n3,Cy") == [("Ann", ""), ("Bo", ""), ("Cy", "")]


def test_the_identifying_columns_are_kept_as_they_came():
    cells = {"Student": "Lee, Zoë", "ID": "51", "SIS User ID": "007", "SIS Login ID": "zlee", "Section": "A"}
    assert list(read_roster(CANVAS).entries[0].identity.items()) == list(cells.items())


@pytest.mark.parametrize(
    ("line", "why", "left_out"),
    [
        ("Bo,1.23E+10", "rounded the ID", True),
        ("Bo,007", "Line 2 has the same ID", True),
        (",008", "no name", True),
        ("Chan,Bo,008", "more cells", True),
        ('"Bo,008\nCy,009', "quotation mark", True),
        ("Bo, Cy, Di", "several names", True),
        ("B" * 41 + ",008", "shortened", False),
        ("Bo 20240017", "projector", False),
    ],
)
def test_a_doubt_names_its_line(line, why, left_out):
    roster = read_roster(f"Name,ID\nAnn,007\n\n{line}")
    ((number, words, dropped),) = roster.doubts
    assert (number, dropped, len(roster.entries)) == (4, left_out, 2 - left_out)
    assert why in words


@pytest.mark.parametrize(
    ("upload", "why"), [(b"PK\x03\x04", "save it as CSV"), (b"x" * (LARGEST_ROSTER + 1), "2 MB")], ids=["xlsx", "large"]
)
def test_a_file_that_cannot_be_read_says_what_to_do(upload, why):
    with pytest.raises(InputError, match=why):
        text_of(upload)


@given(st.lists(st.sampled_from(["Name", "ID", "Ann", "7", ",", ";", "\t", "\n", "\r", '"', " ", "sep=", "@", "\0"])))
def test_any_text_is_read_or_refused(pieces):
    with suppress(InputError):
        assert all(name for name, _ in read("".join(pieces)))
