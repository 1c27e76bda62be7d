"""What each column of a roster holds: by its heading in four languages, or else by the look of its cells."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest

from server.classroom.names import plain_words
from server.storage.students import Layout


class Role(Enum):
    """Of those that identify a student, the one that a teacher would know them by comes first."""

    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    SCHOOL_ID = auto()
    ID = auto()
    LOGIN = auto()
    EMAIL = auto()
    DETAIL = auto()


NAMES = (Role.NAME, Role.FIRST_NAME, Role.LAST_NAME)
IDS = (Role.SCHOOL_ID, Role.ID, Role.LOGIN, Role.EMAIL)
_MOODLE_IDS = "id number, número de id, numéro d'identification, id-nummer"
_MOODLE_EMAILS = "email address, dirección de correo, dirección email, adresse de courriel, e-mail-adresse"
_CANVAS_IDS = "sis user id, id de usuario sis, id de usuario del sis, id utilisateur sis, sis-benutzer-id"
_CANVAS_LOGINS = (
    "sis login id, id de inicio de sesión sis, id de inicio de sesión del sis, id de connexion sis, sis-anmelde-id, "
    "sis-login-id"
)
_HEADINGS = {
    Role.NAME: "name, names, full name, student, students, student name, name of student, pupil, pupil name, learner, "
    "display name, sortable name, last first, last name first name, first name last name, first name surname, "
    "nombre completo, nombre y apellidos, apellidos y nombre, apellidos nombre, nombre apellido(s), estudiante, "
    "alumno, alumna, alumno/a, nom, nom complet, nom prénom, nom et prénom, prénom nom, élève, étudiant, étudiant(e), "
    "vollständiger name, name vorname, vorname nachname, schüler, schüler/in, student/in, studierende, teilnehmer",
    Role.FIRST_NAME: "first name, first, given name, given names, forename, nombre, nombres, prénom, vorname",
    Role.LAST_NAME: "last name, last, surname, family name, apellido, apellidos, "
    "nom de famille, nachname, familienname",
    Role.SCHOOL_ID: f"{_MOODLE_IDS}, {_CANVAS_IDS}, sis id, student id, student number, student no, pupil id, "
    "school id, candidate number, admission number, roll number, upn, matrícula, número de matrícula, dni, nia, "
    "numéro étudiant, numéro d'étudiant, n° étudiant, matricule, ine, matrikelnummer, matrikelnr, schülernummer",
    Role.ID: "id, user id, identifier, identificación, identificador, identifiant, kennung",
    Role.LOGIN: f"{_CANVAS_LOGINS}, username, login, login id, nombre de usuario, nom d'utilisateur, anmeldename, "
    "benutzername",
    Role.EMAIL: f"{_MOODLE_EMAILS}, email, mail, correo, correo electrónico, courriel, adresse e-mail",
    Role.DETAIL: "section, sección, abschnitt, integration id, root account, institution, institución, department, "
    "departamento, département, abteilung",
}
_CODE = re.compile(r"\S*[\d@]\S*|[\d ]+")


def _key(heading: str) -> str:
    return "".join(plain_words(heading))


def _keys(listed: str) -> frozenset[str]:
    return frozenset(map(_key, listed.split(",")))


_ROLES = {key: role for role, listed in _HEADINGS.items() for key in _keys(listed)}
_OF_MOODLE = _keys(f"{_MOODLE_IDS}, {_MOODLE_EMAILS}")
_OF_CANVAS = _keys(f"{_CANVAS_IDS}, {_CANVAS_LOGINS}")


def columns_of(headings: Sequence[str]) -> dict[int, Role]:
    """The columns that identify a student. Marks and the like are left out."""
    known = {column: role for column, text in enumerate(headings) if (role := _ROLES.get(_key(text[:60])))}
    first_of = {role: column for column, role in reversed(known.items())}
    return {column: role for column, role in known.items() if role == Role.DETAIL or first_of[role] == column}


def layout_of(headings: Sequence[str]) -> Layout:
    keys = set(map(_key, headings))
    if keys & _OF_CANVAS:
        return Layout.CANVAS
    in_two_parts = Role.FIRST_NAME in columns_of(headings).values()
    return Layout.MOODLE if in_two_parts and keys & _OF_MOODLE else Layout.PLAIN


def is_code(cell: str) -> bool:
    """Whether it looks like an ID or an email address, and not like a name."""
    return len(cell) < 200 and bool(_CODE.fullmatch(cell))


def guess_headings(rows: Sequence[Sequence[str]]) -> list[str]:
    """For a roster that has none. A column that is of no use gets an empty one."""
    columns = [[cell for cell in column if cell] for column in zip_longest(*rows, fillvalue="")]
    headings = [""] * len(columns)
    filled = [place for place, cells in enumerate(columns) if cells]
    worded = [place for place in filled if 2 * sum(map(is_code, columns[place])) <= len(columns[place])]
    if not worded:
        return ["name" if len(filled) == 1 else "id"]
    name = worded[0]
    headings[name] = "name"
    if name + 1 in worded and 2 * sum(" " in cell for cell in columns[name]) <= len(columns[name]):
        headings[name : name + 2] = "first name", "last name"
    for place in filled:
        cells = columns[place]
        heading = "email" if "@" in cells[0] else "id"
        is_login = all(cell.islower() and " " not in cell for cell in cells)
        counts_rows = place < name and len(cells) > 2 and cells == [str(row + 1) for row in range(len(cells))]
        identifies = (place not in worded or is_login) and 2 * len(set(cells)) >= len(cells) and not counts_rows
        if identifies and not headings[place] and heading not in headings:
            headings[place] = heading
    return headings
