"""One student, as a roster gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from server.classroom.names import LONGEST_NAME, visible_name
from server.roster.headings import IDS, Role, columns_of

_SUFFIX = re.compile(r"(Jr|Sr|II|III|IV)\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """`identity` has the identifying cells by heading. `ids` are those that are filled, the best known first."""

    line: int
    identity: Mapping[str, str]
    full_name: str
    ids: tuple[str, ...]

    @staticmethod
    def of(identity: Mapping[str, str], line: int = 0) -> "Entry":
        cells = {role: identity[heading] for heading, role in _roles(tuple(identity))}
        ids = tuple(cells[role] for role in IDS if cells.get(role))
        return Entry(line, identity, visible_name(_name(cells)), ids)

    @property
    def name(self) -> str:
        return self.full_name[:LONGEST_NAME].strip()

    @property
    def school_id(self) -> str:
        return self.ids[0] if self.ids else ""


@lru_cache(maxsize=32)
def _roles(headings: tuple[str, ...]) -> list[tuple[str, Role]]:
    return [(headings[column], role) for column, role in columns_of(headings).items()]


def _name(cells: Mapping[Role, str]) -> str:
    """Beside a first name, "Name" and "Nom" mean the last name. Beside a last name, the first."""
    whole = cells.get(Role.NAME, "")
    first = cells.get(Role.FIRST_NAME, "")
    last = cells.get(Role.LAST_NAME, "")
    if first and last:
        return f"{first} {last}"
    part = first or last
    if not part or not whole or set(part.split()) < set(whole.replace(",", " ").split()):
        return _first_name_first(whole or part)
    return f"{first or whole} {last or whole}"


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    rest = [part for part in parts if part and part not in suffixes]
    return " ".join([*reversed(rest), *suffixes]) if len(rest) <= 2 else name
