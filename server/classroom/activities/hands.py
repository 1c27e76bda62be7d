"""A show of hands, as a teacher types it in. It is a count, so it makes no student and no mark."""

import re
from collections import Counter

from engine.core.fields import Field, InputError, read_fields
from engine.core.messages import Figure, say
from server.classroom.activities.runner import Form, HandsForm, Runner
from server.storage.activities import Activity
from server.web.languages import shown

MOST_HANDS = 1000
_COUNT = Field("hands", say("A count of hands"), 0, MOST_HANDS)
_TIMES = re.compile("[xX×*]")


def count_fields(form: HandsForm) -> dict[str, Field]:
    """By choice."""
    return {
        choice: Field(f"hands-{number}", label, 0, MOST_HANDS)
        for number, (choice, label) in enumerate(form.choices.items(), 1)
    }


def read_hands(runner: Runner, activity: Activity, form: HandsForm, typed: Form) -> Counter[str]:
    """Raises InputError."""
    hands = _read_counts(form, typed) if form.choices else _read_list(runner, activity, typed.get("hands", ""))
    if hands.total() > MOST_HANDS:
        raise InputError("hands", say("That is more than {most} hands. Check the counts.", most=MOST_HANDS))
    return +hands


def as_typed(form: HandsForm, hands: Counter[str]) -> dict[str, str]:
    """The way back from `read_hands`."""
    if form.choices:
        return {field.name: str(hands[choice] or "") for choice, field in count_fields(form).items()}
    return {"hands": "\n".join(f"{shown(Figure(answer))} x {count}" for answer, count in hands.items())}


def _read_counts(form: HandsForm, typed: Form) -> Counter[str]:
    hands = Counter[str]()
    for choice, field in count_fields(form).items():
        try:
            hands[choice] = read_fields([field], typed).get(field.name, 0)
        except InputError:
            raise InputError(field.name, _COUNT.refusal().message) from None
    return hands


def _read_list(runner: Runner, activity: Activity, typed: str) -> Counter[str]:
    hands = Counter[str]()
    for number, line in enumerate(typed.splitlines(), 1):
        if not line.strip():
            continue
        answer, *count = _TIMES.split(line, maxsplit=1)
        try:
            hands[runner.read_hand(activity, answer)] += _COUNT.read(count[0]) if count else 1
        except InputError as refusal:
            raise InputError("hands", say("Line {number}: {cause}", number=number, cause=refusal.message)) from None
    return hands
