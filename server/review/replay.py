"""A finished round, step by step. Anyone with its link may read it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, render_template, request

from engine.coaching.coach import Verdict
from engine.coaching.rounds import Round
from engine.core.fields import Field, read_fields
from engine.core.messages import say
from engine.core.setup import Setup, seat_field
from server.challenge.rules import makes_a_contest
from server.play.learner import discovery_of, still_to_discover
from server.storage.database import database
from server.storage.rounds import public_round
from server.web.cast import cast_of
from server.web.commentary import Commentary
from server.web.links import public_url
from server.web.security import player_id

blueprint = Blueprint("replay", __name__)
_ADDRESSES_THE_PLAYER = re.compile(r"\byour?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Frame:
    """What a seat saw at one of its turns, or at the end, and the verdict on the move that led there."""

    view: Any
    verdict: Verdict | None


def frames(played: Round, seat: int) -> list[Frame]:
    """A frame for each of that seat's turns, and one for the end."""
    shown: list[Frame] = []
    verdict = None
    for state, move in zip(played.states(), played.moves, strict=False):
        if move.seat == seat:
            shown.append(Frame(played.game.view(state, seat), verdict))
            verdict = move.verdict
    return [*shown, Frame(played.view(seat), verdict)]


def for_onlooker(frame: Frame, setup: Setup) -> Frame:
    """The frame for someone other than its player. An old stored reason that says “you” is worded afresh."""
    verdict = frame.verdict
    if verdict is None or not _ADDRESSES_THE_PLAYER.search(verdict.why):
        return frame
    why = setup.analysis.explain(setup.game.view_at(verdict.position, setup.seat), verdict.action)
    return replace(frame, verdict=replace(verdict, why=why))


@blueprint.get("/round/<token:token>")
def round_page(token: str) -> str:
    with database().read() as connection:
        stored = public_round(connection, token) or abort(404)
        played = stored.round
        own = stored.owner == player_id()
        withheld = own and still_to_discover(connection, player_id(), type(played.game))
    seat = read_fields([seat_field(played.game)], request.args).get("seat", played.people[0] + 1) - 1
    if seat not in played.people:
        abort(404)
    steps = frames(played, seat)
    setup = played.setup_for(seat)
    step = read_fields([Field("step", say("The step"), 0, len(steps) - 1)], request.args).get("step", 0)
    names: dict[int, str] = {person: say("Player {number}", number=person + 1) for person in played.people}
    if own:
        del names[seat]
    else:
        steps[step] = for_onlooker(steps[step], setup)
    at_end = step == len(steps) - 1
    cast = cast_of(setup, names)
    frame = steps[step]
    discovery = discovery_of(type(played.game))
    return render_template(
        "review/round.html",
        setup=setup,
        token=token,
        frames=steps,
        step=step,
        frame=frame,
        position=None if at_end else played.game.position(frame.view),
        commentary=Commentary(setup, frame.verdict, names.get(seat, ""), withheld) if frame.verdict else None,
        cast=cast,
        player=cast[seat],
        payoffs=played.game.payoffs(played.state) if at_end else (),
        ledger=played.ledger(seat) if at_end else None,
        veiled=withheld and discovery is not None and discovery.asks_for_worth(setup),
        may_challenge=own and makes_a_contest(played),
        link=public_url("replay.round_page", token=token, seat=seat + 1),
    )
