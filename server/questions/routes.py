"""Answers to the questions about a graded move, as a fragment or as a page, and the analysis board."""

from typing import Any

from flask import Blueprint, Response, request

from engine.assembly import AnyGame
from engine.coaching import coach
from engine.coaching.what_if import other_choice
from engine.core.fields import Field, read_fields
from engine.core.messages import say
from engine.core.rules import Action
from engine.core.setup import Setup
from server.lab.address import Address
from server.lab.reply import read_controls, reply
from server.play.learner import still_to_discover
from server.questions.asked import Asked
from server.questions.board import board_at, opening_position
from server.questions.holding import refuse_while_held
from server.questions.links import LABELS, Question, move_query, question_links
from server.questions.rivals import rivals_explained
from server.questions.what_if import compare_choices
from server.storage.database import database
from server.web.commentary import Commentary
from server.web.pages import page_or_fragment, requested_setup
from server.web.security import player_id
from server.web.way_back import WayBack

blueprint = Blueprint("questions", __name__, url_prefix="/questions/<game:kind>")
blueprint.add_app_template_global(move_query)
blueprint.add_app_template_global(question_links)
_SKIP = Field("skip", say("The number of moves to skip"), 0, 1_000_000)


@blueprint.get(f"/{Question.PICTURE}")
def picture(kind: type[AnyGame]) -> Response:
    return _answer(Question.PICTURE, _asked(kind))


@blueprint.get(f"/{Question.WORK_IT_OUT}")
def work_it_out(kind: type[AnyGame]) -> Response:
    asked = _asked(kind)
    worked = asked.setup.analysis.work_out(asked.view, asked.action)
    return _answer(Question.WORK_IT_OUT, asked, worked=worked)


@blueprint.get(f"/{Question.WHAT_IF}")
def what_if(kind: type[AnyGame]) -> Response:
    asked = _asked(kind)
    game = asked.setup.game
    typed = request.args.get("instead")
    other = game.read_action(asked.view, typed) if typed else other_choice(asked.setup, asked.view, asked.action)
    alternatives = [action for action in game.actions(asked.view) if action != asked.action]
    return _answer(Question.WHAT_IF, asked, answer=other and compare_choices(asked, other), alternatives=alternatives)


@blueprint.get(f"/{Question.WHY_DID_THEY}")
def why_did_they(kind: type[AnyGame]) -> Response:
    asked = _asked(kind)
    skip = read_fields([_SKIP], request.args).get("skip", 0)
    return _answer(Question.WHY_DID_THEY, asked, answer=rivals_explained(asked, skip))


@blueprint.get("/board")
def board(kind: type[AnyGame]) -> Response:
    refuse_while_held(kind.key)
    setup = requested_setup(kind)
    back = WayBack.read()
    opening = opening_position(setup)
    position, error = read_controls({field: opening[field.name] for field in setup.game.position_fields()})
    shown = board_at(setup, position, request.args.get("choice", ""))
    return reply(
        "questions/board.html",
        Address(setup, position | {"choice": shown.choice, "back": back.path}),
        charts=(),
        error=error,
        heading=say("Analysis board: {game!l}", game=setup.game.title),
        back=back,
        board=shown,
        commentary=_commentary(setup, shown.view, shown.choice, back) if shown.choice else None,
    )


def _asked(kind: type[AnyGame]) -> Asked:
    refuse_while_held(kind.key)
    return Asked.read(requested_setup(kind))


def _commentary(setup: Setup, view: Any, action: Action, back: WayBack, who: str = "") -> Commentary:
    """A newcomer is not told the rule, unless they are in a class or looking at someone else's round."""
    with database().read() as connection:
        withheld = not (who or back.to_class) and still_to_discover(connection, player_id(), type(setup.game))
    return Commentary(setup, coach.judge(setup, view, action), who, withheld)


def _answer(question: Question, asked: Asked, **context: Any) -> Response:
    who = "" if asked.own else asked.cast[asked.setup.seat].name
    return page_or_fragment(
        "questions/page.html",
        "questions/reply.html",
        answer_template=f"questions/{question}.html",
        heading=LABELS[question],
        setup=asked.setup,
        back=asked.back,
        asked=asked,
        insists="anyway" in request.args,
        commentary=_commentary(asked.setup, asked.view, asked.action, asked.back, who),
        **context,
    )
