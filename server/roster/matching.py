"""Which seat each line of a roster belongs to, and which seats seem to be one student's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

from server.classroom.names import name_key, unnumbered
from server.roster.entries import Entry
from server.storage.students import Student

MOST_NAMESAKES = 2
T = TypeVar("T")


def listed_name(student: Student) -> str:
    """As the roster last gave it, even if the teacher has renamed them since."""
    return Entry.of(student.identity).name or unnumbered(student.name)


def match(entries: Sequence[Entry], everyone: Sequence[Student]) -> dict[int, Student]:
    """By line. IDs decide first, then exact names, then names in any order and without accents."""
    free = {
        student.id: student for student in everyone if student.on_roster or not (student.removed or student.pretend)
    }
    with_id = {student.school_id.casefold(): student for student in everyone if student.school_id}
    found = {}
    for entry in entries:
        for known in (entry.school_id, *(email for email in entry.ids if "@" in email)):
            if (student := with_id.get(known.casefold())) and free.pop(student.id, None):
                found[entry.line] = student
                break
    for key in (unnumbered, name_key):
        for name_of in (listed_name, lambda student: student.name):
            namesakes = _grouped(list(free.values()), key, name_of)
            waiting = _grouped([entry for entry in entries if entry.line not in found], key, lambda entry: entry.name)
            for name, alike in waiting.items():
                for entry, student in _pairs(alike, namesakes.get(name, [])):
                    found[entry.line] = free.pop(student.id)
    return found


def likely_doubles(everyone: Sequence[Student]) -> list[tuple[Student, Student]]:
    """Each seat that was taken by typing a name, with one whose name is the same or, on the roster, contains it."""
    present = [student for student in everyone if not student.removed and not student.pretend]
    with_word = defaultdict(set)
    for student in present:
        for word in name_key(student.name) if student.on_roster else ():
            with_word[word].add(student)
    first_named: dict[Hashable, Student] = {}
    pairs = []
    for student in (student for student in present if not student.on_roster):
        words = name_key(student.name)
        listed = set.intersection(*sorted((with_word[word] for word in words), key=len)) if words else set()
        first = first_named.setdefault(words or student.id, student)
        if 0 < len(listed) <= MOST_NAMESAKES:
            pairs += [(student, other) for other in sorted(listed, key=lambda other: other.number)]
        elif first is not student:
            pairs.append((student, first))
    return pairs


def _grouped(
    things: Sequence[T], key: Callable[[str], Hashable], name_of: Callable[[T], str]
) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for thing in things:
        name = name_of(thing)
        groups[key(name) or name].append(thing)
    return groups


def _pairs(entries: Sequence[Entry], students: Sequence[Student]) -> Iterator[tuple[Entry, Student]]:
    """Of one name. An ID is given to a seat only if no other line or seat could be meant."""
    free = dict.fromkeys(sorted(students, key=lambda student: not student.on_roster))
    with_id = {_bare(known): student for student in students for known in Entry.of(student.identity).ids}
    unplaced = []
    for entry in (entry for entry in entries if entry.ids):
        student = next((with_id[known] for known in map(_bare, entry.ids) if with_id.get(known) in free), None)
        if student:
            del free[student]
            yield entry, student
        else:
            unplaced.append(entry)
    if len(unplaced) == 1 or not any(student.joined or student.card_code for student in free):
        kinds = {"@" in entry.school_id for entry in unplaced}
        open_seats = [student for student in free if not student.school_id or ("@" in student.school_id) not in kinds]
        if len(open_seats) == 1 or not any(student.joined for student in open_seats):
            for entry, student in zip(unplaced, open_seats, strict=False):
                del free[student]
                yield entry, student
    yield from zip((entry for entry in entries if not entry.ids), free, strict=False)


def _bare(school_id: str) -> str:
    """A spreadsheet drops leading zeros."""
    return school_id.casefold().lstrip("0")
