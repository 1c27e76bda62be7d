"""Tournament: each student enters a strategy, and the round robin is computed exactly."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from engine.analysis.mix import SHARE, name_entry
from engine.analysis.tournament import BEST_REPLY, Placing
from engine.core.fields import Field, InputError
from engine.core.messages import say, say_count, sentences
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.core.strategies import EQUILIBRIUM
from engine.teaching.plans import ActivityType
from engine.teaching.protocol import Teaching
from server.classroom.activities.entry_form import EntryForm, read_entry
from server.classroom.activities.placings import (
    entries_in,
    entry_note,
    field_of,
    hand_entries,
    hand_name,
    needs_working_out,
    placings_if_ready,
    placings_now,
)
from server.classroom.activities.runner import (
    Board,
    Cells,
    Command,
    Form,
    HandsForm,
    Part,
    Participant,
    Runner,
    Status,
    with_hands,
)
from server.classroom.activities.tables import Tables
from server.classroom.audience import Audience
from server.classroom.ranking import cut_for
from server.storage import totals
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.notes import read_note, write_note
from server.storage.students import students_of

PLACES_SHOWN = 8
MOST_DIGITS = 4
GUESTS = {EQUILIBRIUM: say("The coach’s plan"), BEST_REPLY: say("Best reply to this class")}


@dataclass(frozen=True)
class TournamentPart(Part):
    """`entered` names the student's entry, if they have one."""

    game: AnySolver
    entered: str
    form: EntryForm
    share: Field
    rules: str


@dataclass(frozen=True)
class PlacingRow:
    """A guest has no `place`. The `hands` that were raised for one strategy share a row, which has no name."""

    place: int | None
    name: str
    strategy: str
    worth: str
    hands: int = 0


@dataclass(frozen=True)
class TournamentBoard(Board):
    """There are no `rows` until the reveal. Before it, `choices` may have the commonest entries, and their counts."""

    setup: Setup
    rows: Sequence[PlacingRow] = ()
    entrants: int = 0
    worth_heading: str = ""
    tied_beyond: str = ""
    nobody_entered: bool = False
    awaits_reveal: bool = False
    panel: int = 0
    choices: Sequence[tuple[str, int]] = ()


class Tournament(Runner):
    activity_type = ActivityType.TOURNAMENT
    template = "tournament"
    title = say("Tournament")
    blurb = say("Each student enters a strategy. The round robin is computed exactly, so luck has no say.")
    not_begun = Status(say("no entry"))
    has_opponents = False

    def usual_setup(self, kind: type[AnySolver]) -> Setup:
        return Tables().usual_setup(kind)

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        if not setup.game.strategy_fields():
            raise InputError("", say("Under these rules there is nothing to decide, so every strategy is the same."))
        return {}

    def commands(self, activity: Activity) -> list[Command]:
        usual = super().commands(activity)
        if activity.phase == Phase.VOTES:
            return [Command.REVEAL, *usual]
        return [usual[0], Command.SHOW_VOTES, *usual[1:]] if activity.in_play else usual

    def is_pending(self, connection: Connection, activity: Activity) -> bool:
        return activity.answer_is_out and needs_working_out(connection, activity)

    def hands_form(self, activity: Activity) -> HandsForm:
        game = activity.setup.game
        ready_made = (*game.roster(), activity.setup.game_as(Teaching).lab().first_try())
        rules = (rule for rule in ready_made if rule and rule not in game.solved)
        return HandsForm({rule: say("{choice!c}", choice=name_entry(game, rule)) for rule in rules})

    def take_part(self, participant: Participant, form: Form | None) -> TournamentPart:
        setup = participant.activity.setup
        game = setup.game
        note = entry_note(participant.activity)
        error = None
        if form is not None:
            try:
                write_note(participant.connection, participant.student.id, note, read_entry(game, form))
            except InputError as refusal:
                error = refusal
        entered = read_note(participant.connection, participant.student.id, note)
        shown = entered or setup.game_as(Teaching).lab().first_try() or game.roster()[-1]
        return TournamentPart(
            game=game,
            entered=name_entry(game, entered) if entered else "",
            form=EntryForm.showing(game, shown, form if form and error else {}, error),
            share=SHARE,
            rules=sentences(game.describe(), game.strategy_help),
            refused=error is not None,
        )

    def recap(self, participant: Participant) -> str | None:
        activity = participant.activity
        if not activity.answer_is_out:
            return None
        own = (placings_if_ready(participant.connection, participant.classroom, activity) or {}).get(
            participant.student.id
        )
        if own is None:
            return None
        game = activity.setup.game
        values = {
            "place": own.place,
            "strategy": _strategy_name(game, own),
            "worth": game.scale.show(own.worth, game.scale.digits + 1),
        }
        if game.scale.cash:
            return say(
                "<b>You are in place {place}.</b> With {strategy}, you average {worth} against this class.", **values
            )
        return say("<b>You are in place {place}.</b> With {strategy}, you win {worth} against this class.", **values)

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        words = say_count("<b>{count}</b> of {total} entered", "<b>{count}</b> of {total} entered", done, total=total)
        return with_hands(words, total, activity.hands().total())

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Cells]:
        placings = [] if activity.in_play else placings_now(connection, activity).values()
        return {placed.who: {"tournament_place": placed.place, "tournament_worth": placed.worth} for placed in placings}

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        game = activity.setup.game
        entries = entries_in(connection, activity)
        for student in totals.removed_players(connection, activity.id):
            entries[student] = read_note(connection, student, entry_note(activity))
        return {
            student: Status(say("entered {strategy}", strategy=name_entry(game, entry)), done=True)
            for student, entry in entries.items()
            if entry
        }

    def board(
        self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience
    ) -> TournamentBoard:
        setup = activity.setup
        if activity.phase == Phase.VOTES:
            choices = _commonest(setup.game, field_of(connection, activity))
            return TournamentBoard(setup, choices=choices, nobody_entered=not choices, audience=audience)
        if not activity.answer_is_out:
            return TournamentBoard(setup, awaits_reveal=not activity.in_play, audience=audience)
        ready = placings_if_ready(connection, classroom, activity)
        if ready is None:
            return TournamentBoard(setup, pending=True, audience=audience)
        placings = list(ready.values())
        hands = activity.hands()
        sharing_a_row = hand_entries(activity).keys() - {hand_name(rule, 0) for rule in hands}
        entrants = [placed for placed in placings if not placed.guest and placed.who not in sharing_a_row]
        cut = cut_for(audience, [placed.place for placed in entrants], PLACES_SHOWN)
        left_out = {placed.who for placed in entrants[cut.shown :]} | sharing_a_row
        shown = [placed for placed in placings if placed.who not in left_out]
        names = {student.id: audience.name_of(student, classroom) for student in students_of(connection, classroom.id)}
        names |= GUESTS
        scale = setup.game.scale
        digits = min(MOST_DIGITS, scale.digits_for([placed.worth for placed in shown]))
        rows = [
            PlacingRow(
                None if placed.guest else placed.place,
                names.get(placed.who, ""),
                _strategy_name(setup.game, placed),
                scale.show(placed.worth, digits),
                0 if placed.who in names else hands[placed.strategy or ""],
            )
            for placed in shown
        ]
        heading = say("Average") if scale.cash else say("Wins")
        panel = placings[0].panel if placings else 0
        return TournamentBoard(
            setup,
            rows,
            len(entrants) + len(sharing_a_row),
            heading,
            cut.tied_beyond,
            nobody_entered=not rows,
            panel=panel,
            audience=audience,
        )


def _strategy_name(game: AnySolver, placing: Placing) -> str:
    return name_entry(game, placing.strategy) if placing.strategy else say("adapts to each rival")


def _commonest(game: AnySolver, entries: Mapping[str, str]) -> list[tuple[str, int]]:
    counts = Counter(entries.values()).most_common(PLACES_SHOWN)
    if len(counts) == PLACES_SHOWN:
        counts.pop()
    rest = len(entries) - sum(count for _, count in counts)
    named = [(name_entry(game, entry), count) for entry, count in counts]
    return [*named, (say("Other"), rest)] if rest else named
