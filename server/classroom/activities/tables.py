"""Tables: students face each other, computers fill the gaps, and nobody is left waiting for long."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection

from engine.core.deal import fingerprint
from engine.core.fields import Field, InputError
from engine.core.messages import say, say_count, sentences
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching.plans import ActivityType
from server.classroom.activities.clock import Clock
from server.classroom.activities.late import seat_if_late
from server.classroom.activities.rounds import RoundsRunner
from server.classroom.activities.rounds_views import RoundsPart, rounds_part
from server.classroom.activities.runner import Form, Participant, PollResult, Status
from server.classroom.activities.seated import Seated, place_of
from server.classroom.activities.sight import sight_of, signal_changes
from server.play.request import StepRequest
from server.play.screen import Screen
from server.play.steps import STALE, show, take_step
from server.play.table import turn_mark
from server.storage import activities
from server.storage.activities import Activity, Place
from server.storage.database import lock
from server.storage.rounds import StoredRound, finished_tables, numbered_round
from server.storage.students import Student

SECONDS = Field("seconds", say("Seconds for a move"), 5, 600)
OUT_OF_TIME = say("Your time had run out, so that move was not counted.")


@dataclass(frozen=True, kw_only=True)
class TablePoll(PollResult):
    seated: Seated


class Tables(RoundsRunner):
    activity_type = ActivityType.TABLES
    title = say("Tables")
    face_to_face = True
    caveat = say("Grades assume that everyone else plays well.")
    blurb = say("Students face each other. Computers fill empty seats, and cover for anyone away.")

    def usual_setup(self, kind: type[AnySolver]) -> Setup:
        variants = ({field.name: choice} for field in kind.rule_fields for choice in field.choices)
        games = [kind.from_rules(rules) for rules in ({}, *variants)]
        return Setup(next((game for game in games if game.contested), games[0]))

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        return {**super().option_fields(game), SECONDS: 30}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        if not setup.game.contested:
            raise self._nobody_to_play(type(setup.game))
        return super().read_options(setup, typed)

    def begin(self, connection: Connection, activity: Activity, students: Sequence[Student]) -> None:
        # Those who are away sit together, so that those who are here face each other.
        order = sorted(students, key=lambda student: (student.away, secrets.token_bytes(8)))
        size = activity.setup.game.seats
        places = [
            Place(activity.id, student.id, f"{activity.id} {index // size}", index % size)
            for index, student in enumerate(order)
        ]
        activities.insert_places(connection, places)

    def seat_of(self, participant: Participant) -> tuple[str, int]:
        place = place_of(participant)
        return place.table_key, place.seat

    def poll(self, participant: Participant) -> PollResult:
        return _poll(self._seated(participant), participant.activity)

    def do_overdue_work(self, participant: Participant) -> None:
        connection = participant.connection
        activity = participant.activity
        before = self._locked(participant, place_of(participant))
        seated = Clock(before, activity).restart(connection)
        stored = seated.latest
        for seat in Clock(seated, activity).overdue():
            while stored and seat in stored.round.to_move:
                stored = seated.table.advance(connection, stored, seat, stored.round.stand_in(seat))
            activities.change_place(connection, activity.id, seated.table.players[seat], covered=True)
        signal_changes(connection, activity, before, self._seated(participant))

    def take_part(self, participant: Participant, form: Form | None) -> RoundsPart:
        if form is None:
            return self._part(participant, self._seated(participant))
        before = self._locked(participant, seat_if_late(participant))
        stepped = self._step(participant, Clock(before, participant.activity).restart(participant.connection), form)
        after = before.after_step(participant)
        signal_changes(participant.connection, participant.activity, before, after)
        return self._part(participant, after, stepped)

    def look(self, participant: Participant, poll: PollResult) -> RoundsPart:
        assert isinstance(poll, TablePoll)
        return self._part(participant, poll.seated)

    def _part(self, participant: Participant, seated: Seated, stepped: Screen | None = None) -> RoundsPart:
        seat = seated.place.seat
        shown = _round_shown(participant.connection, seated)
        screen = stepped or show(participant.connection, seated.table_in(shown), shown, seat)
        screen = _own_figures(screen, seated, shown)
        part = rounds_part(screen, participant.activity.options["rounds"])
        if shown is None and seated.place.first_round > 1:
            part = _before_first_round(part, seated)
        return replace(
            part,
            progress=sentences(part.progress, self.caveat),
            farewell=_farewell_after_absence(screen, seated.place) or part.farewell,
            catch_up=_catch_up(seated, screen),
            timer=Clock(seated, participant.activity).timer(),
            stand_ins=shown.round.stand_ins(seat) if shown else 0,
            poll=_poll(seated, participant.activity) if stepped else None,
            waiting=part.awaits_seat or (not screen.to_move and not screen.between_rounds),
        )

    def came_to_table(self, participant: Participant) -> bool:
        return bool(place_of(participant).round)

    def first_round(self, participant: Participant) -> int:
        return place_of(participant).first_round

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        most = activity.options["rounds"]
        played = super().statuses(connection, activity)
        finished = finished_tables(connection, activity.id, most)

        def status(place: Place) -> Status:
            over = place.table_key in finished
            stuck = place.covered and not over
            if place.student_id in played:
                return replace(played[place.student_id], done=over, stuck=stuck)
            if over:
                missed = most - place.first_round + 1
                words = say_count("the computer played {count} round", "the computer played {count} rounds", missed)
                return Status(words, done=True)
            if not place.round:
                return replace(self.not_begun, stuck=stuck)
            return Status(say("in round {number}", number=place.round), stuck=stuck)

        return {place.student_id: status(place) for place in activities.places_in(connection, activity.id)}

    def _nobody_to_play(self, kind: type[AnySolver]) -> InputError:
        contested = self.usual_setup(kind).query
        field = next((field for field in kind.rule_fields if field.name in contested), None)
        if field is None:
            return InputError(
                "", say("Under these rules nobody plays against anybody. For tables, choose another game.")
            )
        choice = field.show(contested[field.name])
        message = say("Under these rules nobody plays against anybody. For tables, choose {choice}.", choice=choice)
        return InputError(field.name, message)

    def _step(self, participant: Participant, seated: Seated, form: Form) -> Screen:
        connection = participant.connection
        table = seated.table
        place = seated.place
        seat = place.seat
        shown = _round_shown(connection, seated)
        if seated.early:
            begun = table.start(connection, seated.latest) if seated.latest and seated.latest.round.over else None
            screen = show(connection, table, begun, seat, fresh=True)
        elif not seated.behind:
            in_play = shown if shown and not shown.round.over else None
            screen = take_step(connection, seated.table_in(in_play), shown, seat, StepRequest.read(form))
        elif form.get("turn") == turn_mark(shown, seat):
            screen = replace(show(connection, seated.table_in(seated.latest), seated.latest, seat), fresh=True)
        else:
            screen = replace(show(connection, table, shown, seat), note=STALE)
        if screen.note and place.covered:
            screen = replace(screen, note=OUT_OF_TIME if "action" in form else "")
        if not table.finished(seated.latest) and (place.covered or place.round != screen.number):
            activities.change_place(connection, place.activity_id, place.student_id, round=screen.number, covered=False)
        return screen

    def _seated(self, participant: Participant) -> Seated:
        return Seated.find(participant, self.table_terms(participant.activity))

    def _locked(self, participant: Participant, place: Place) -> Seated:
        lock(participant.connection, place.table_key)
        return self._seated(participant)


def _poll(seated: Seated, activity: Activity) -> TablePoll:
    clock = Clock(seated, activity)
    overdue = bool(clock.stopped() or clock.overdue())
    return TablePoll(sight_of(seated, activity), overdue, clock.good_for(), seated=seated)


def _farewell_after_absence(screen: Screen, place: Place) -> str:
    if not screen.finished or screen.tally.rounds == screen.number - place.first_round + 1:
        return ""
    played = say_count(
        "<b>Your table has finished.</b> You played {played} of its {count} round.",
        "<b>Your table has finished.</b> You played {played} of its {count} rounds.",
        screen.number,
        played=screen.tally.rounds,
    )
    return sentences(played, say("The class's results will appear here."))


def _before_first_round(part: RoundsPart, seated: Seated) -> RoundsPart:
    first = seated.place.first_round
    return replace(
        part,
        screen=replace(part.screen, next_fingerprint=fingerprint(seated.table.seed(first))),
        progress=say("You join this table for round {number} of {total}.", number=first, total=seated.table.rounds),
        awaits_seat=seated.early and seated.latest is not None and not seated.latest.round.over,
    )


def _catch_up(seated: Seated, screen: Screen) -> str:
    if not seated.behind or seated.latest is None:
        return ""
    if seated.latest.round.over:
        number = seated.latest.number
        return say("Your table has played round {number} without you. Catch up to play the next one.", number=number)
    if not screen.number:
        return say("Your table has begun. Join it now, or the computer will play for you.")
    return say("Your table has begun the next round. Join it now, or the computer will play for you.")


def _round_shown(connection: Connection, seated: Seated) -> StoredRound | None:
    if seated.early:
        return None
    return numbered_round(connection, seated.table.key, seated.place.round) if seated.behind else seated.latest


def _own_figures(screen: Screen, seated: Seated, shown: StoredRound | None) -> Screen:
    """Skill and luck are shown only for the rounds that this student played."""
    if shown is None:
        return screen
    seat = seated.place.seat
    tally = shown.tally
    if not seated.place.round:
        return replace(screen, ledger=None, tally=replace(screen.tally, rounds=0, ledgers={}))
    if seated.place.first_round == 1 and seat not in tally.missed:
        return screen
    return replace(
        screen,
        ledger=screen.ledger if seat in shown.round.took_part else None,
        tally=replace(screen.tally, rounds=tally.rounds - tally.missed.get(seat, 0) - seated.place.first_round + 1),
    )
