"""A challenge has one address. It shows the maker their friends' results, and a friend the next step of their try."""

from dataclasses import replace

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import Field, InputError
from engine.core.messages import say
from server.challenge.rules import LONGEST, MOST_ROUNDS, challenge_at, make_challenge, new_try, own_challenge
from server.challenge.screens import Invitation, friend_key, result_of, standing_of
from server.classroom.names import read_name
from server.sets.screen import problem_screen
from server.sets.steps import Reply, take_step
from server.storage.attempts import StoredAttempt, read_attempt
from server.storage.challenges import (
    Challenge,
    challenges_made,
    challenges_taken,
    delete_challenge,
    tries_at,
    write_challenge,
)
from server.storage.database import database
from server.web.links import public_url
from server.web.notices import announce
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import changing_record, player_id
from server.web.writes import needs_no_space

blueprint = Blueprint("challenge", __name__)
_ROUNDS = Field("rounds", say("The number of rounds"), 1, MOST_ROUNDS)


@blueprint.post("/challenges")
def make() -> ResponseReturnValue:
    count = int(_ROUNDS.read(request.form.get("rounds", "")))
    with changing_record() as connection:
        challenge = make_challenge(connection, player_id(), request.form.get("last", ""), count)
    return _to_page(challenge.token)


@blueprint.get("/challenges")
def index() -> str:
    reader = player_id()
    with database().read() as connection:
        made = [(Invitation.to(own), len(tries_at(connection, own))) for own in challenges_made(connection, reader)]
        taken = [
            (Invitation.to(challenge), standing_of(challenge, stored, reader))
            for challenge in challenges_taken(connection, reader)
            if (stored := read_attempt(connection, reader, challenge.key))
        ]
    return render_template("challenge/index.html", made=made, taken=taken)


@blueprint.get("/challenge/")
@blueprint.get("/challenge/<token>")
def page(token: str = "") -> ResponseReturnValue:
    """Any token is taken, so that a link that was cut short is explained too."""
    reader = player_id()
    with database().read() as connection:
        challenge = challenge_at(connection, token)
        if challenge.maker == reader:
            return _for_maker(connection, challenge)
        stored = read_attempt(connection, reader, challenge.key) or new_try(connection, challenge)
        return _for_friend(connection, challenge, Reply(stored))


@blueprint.post("/challenge/<token:token>")
def step(token: str) -> ResponseReturnValue:
    with changing_record() as connection:
        challenge = challenge_at(connection, token)
        if challenge.maker == player_id():
            announce(say("You know these deals already, so only your friends can play them."))
            return _to_page(token)
        try:
            stored = read_attempt(connection, player_id(), challenge.key) or new_try(connection, challenge, _name())
        except InputError as error:
            return _render("challenge/invitation.html", challenge, error.message)
        reply = take_step(connection, player_id(), stored, request.form)
        attempt = reply.stored.attempt
        if attempt.closed or not attempt.work or (reply.fresh and not from_htmx()):
            return _to_page(token)
        return _for_friend(connection, challenge, reply)


@blueprint.post("/challenge/<token:token>/name")
def sign(token: str) -> ResponseReturnValue:
    with changing_record() as connection:
        challenge = own_challenge(connection, player_id(), token)
        try:
            write_challenge(connection, replace(challenge, name=_name()))
        except InputError as error:
            return _for_maker(connection, challenge, error.message)
    return _to_page(token)


@blueprint.post("/challenge/<token:token>/withdraw")
@needs_no_space
def withdraw(token: str) -> ResponseReturnValue:
    with changing_record() as connection:
        delete_challenge(connection, own_challenge(connection, player_id(), token))
    announce(say("The challenge is withdrawn, and its link no longer works."))
    return redirect(url_for("challenge.index"), 303)


def _for_maker(connection: Connection, challenge: Challenge, complaint: str = "") -> ResponseReturnValue:
    tries = tries_at(connection, challenge)
    for stored in tries:
        if stored.attempt.finished and friend_key(stored) == request.args.get("friend"):
            return _result(connection, challenge, stored)
    standings = [standing_of(challenge, stored, challenge.maker) for stored in tries]
    link = public_url("challenge.page", token=challenge.token)
    return _render("challenge/made.html", challenge, complaint, standings=standings, link=link, longest=LONGEST)


def _for_friend(connection: Connection, challenge: Challenge, reply: Reply) -> ResponseReturnValue:
    attempt = reply.stored.attempt
    if attempt.closed:
        return _result(connection, challenge, reply.stored)
    if not attempt.work:
        return _render("challenge/invitation.html", challenge)
    screen = replace(problem_screen(connection, player_id(), reply), token="")  # The seeds wait for the result.
    refused = bool(screen.entry.error)
    invitation = Invitation.to(challenge)
    return page_or_fragment(
        "challenge/play.html", "challenge/table.html", refused, screen=screen, invitation=invitation
    )


def _result(connection: Connection, challenge: Challenge, stored: StoredAttempt) -> ResponseReturnValue:
    result = result_of(connection, challenge, stored, player_id())
    return _render("challenge/result.html", challenge, result=result, is_maker=challenge.maker == player_id())


def _render(template: str, challenge: Challenge, complaint: str = "", **context: object) -> Response:
    context |= {"name_complaint": complaint, "typed_name": request.form.get("name", "")[:200]}
    return page_or_fragment(template, template, bool(complaint), invitation=Invitation.to(challenge), **context)


def _name() -> str:
    return read_name(request.form.get("name", ""))


def _to_page(token: str) -> ResponseReturnValue:
    url = url_for("challenge.page", token=token)
    return Response(headers={"HX-Redirect": url}) if from_htmx() else redirect(url, 303)
