"""Who may make a challenge, and who may take one. Each refusal says why."""

import secrets
import time

from sqlalchemy import Connection

from engine.coaching.coach import Grade
from engine.coaching.rounds import Round
from engine.core.messages import say
from engine.teaching.attempt import Attempt
from server.classroom.names import free_name
from server.storage.attempts import StoredAttempt
from server.storage.challenges import DAYS_OPEN, Challenge, challenges_made, find_challenge, tries_at, write_challenge
from server.storage.rounds import rounds_up_to
from server.web.errors import RefusalError
from server.web.limits import Rate, address, take

SOURCE = "challenge"
MOST_ROUNDS = 40
LONGEST = 5
"""However many rounds are offered, a challenge keeps only so many of the last, so that a friend finishes it."""
MOST_FRIENDS = 40
NEW_CHALLENGES = Rate("challenges", burst=10, seconds=120)
SHARED_CHALLENGES = Rate("shared challenges", burst=5000, seconds=10)


def makes_a_contest(played: Round) -> bool:
    """Whether its player had a real choice, and no help."""
    verdicts = played.verdicts(played.setup.seat)
    had_a_choice = any(verdict.grade != Grade.FORCED for verdict in verdicts)
    return had_a_choice and not any(verdict.hinted for verdict in verdicts)


def make_challenge(connection: Connection, player_id: str, last_round: str, count: int) -> Challenge:
    """Of the player's `count` rounds up to the one with that token. Asking again gives the same one, if open."""
    latest = rounds_up_to(connection, player_id, last_round, count) if last_round.isprintable() else []
    rounds = tuple(stored.round for stored in latest if makes_a_contest(stored.round))[-LONGEST:]
    if not rounds:
        advice = say("Finish a round of your own in which you have a choice and take no hint. Then try again.")
        raise RefusalError(409, say("There is no deal to send yet"), advice)
    challenge = Challenge(secrets.token_urlsafe(16), player_id, rounds, time.time())
    for earlier in challenges_made(connection, player_id):
        if earlier.days_left and earlier.problem_set.problems == challenge.problem_set.problems:
            return earlier
    for rate, who in ((NEW_CHALLENGES, player_id), (SHARED_CHALLENGES, address())):
        take(rate, who, say("That is a lot of challenges"))
    write_challenge(connection, challenge)
    return challenge


def challenge_at(connection: Connection, token: str) -> Challenge:
    """The one that a link leads to."""
    if challenge := token.isprintable() and find_challenge(connection, token):
        return challenge
    advice = say(
        "The link may have been cut short, or its maker has withdrawn it or deleted their record. Ask for a new one."
    )
    raise RefusalError(404, say("This challenge is not here"), advice)


def own_challenge(connection: Connection, player_id: str, token: str) -> Challenge:
    challenge = challenge_at(connection, token)
    if challenge.maker != player_id:
        raise RefusalError(403, say("This is not your challenge"), say("Only the person who made it can change it."))
    return challenge


def new_try(connection: Connection, challenge: Challenge, name: str = "") -> StoredAttempt:
    """Not yet stored. A friend who gives no name gets one made up, so that the maker can tell them apart."""
    if not challenge.days_left:
        advice = say("A challenge is open for {days} days. Ask your friend for a new one.", days=DAYS_OPEN)
        raise RefusalError(410, say("This challenge has expired"), advice)
    taken = [stored.details["name"] for stored in tries_at(connection, challenge)]
    if len(taken) >= MOST_FRIENDS:
        advice = say("It has been taken by {most} friends, which is the most. Ask for a new one.", most=MOST_FRIENDS)
        raise RefusalError(409, say("This challenge is full"), advice)
    details = {"name": free_name(name, [challenge.name, *taken])}
    return StoredAttempt(challenge.key, Attempt(challenge.problem_set), SOURCE, details)
