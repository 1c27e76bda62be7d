"""What the decisions and rounds of one class activity add up to.

What is given by player includes removed students. What is pooled leaves them out.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select

from engine.coaching.accuracy import Score
from engine.coaching.ledger import Ledger
from engine.coaching.record import Decision
from server.storage.decisions import DECISION, decision_of
from server.storage.prepared import Prepared
from server.storage.schema import activities, decisions, places, results, rounds, students

_WEIGHT = decisions.c.weight
_SCORE = func.count(), func.sum(_WEIGHT), func.sum(_WEIGHT * decisions.c.credit), func.sum(_WEIGHT * _WEIGHT)
# Naming the game leads the query to the player's index, and away from the whole activity's.
_OWN = [decisions.c[name] == bindparam(name) for name in ("player_id", "game", "owner")]
_OWN_SCORE = Prepared(select(*_SCORE).where(*_OWN, _WEIGHT > 0))
_OWN_VOTES = Prepared(select(*decisions.c["step", "action", "hinted"]).where(*_OWN))


class Vote(NamedTuple):
    action: str
    after_answer: bool


def record_counts(connection: Connection, owner: str) -> tuple[int, ...]:
    """Of decisions and of results. They change whenever the totals do, and come from indexes alone."""
    counts = (select(func.count()).where(table.c.owner == owner).scalar_subquery() for table in (decisions, results))
    return tuple(connection.execute(select(*counts)).one())


def removed_players(connection: Connection, owner: str) -> set[str]:
    return set(connection.scalars(_removed(owner)))


def scores_by_player(connection: Connection, owner: str, finished_only: bool = False) -> dict[str, Score]:
    query = select(decisions.c.player_id, *_SCORE).where(_counted(owner, finished_only)).group_by(decisions.c.player_id)
    return {player: Score(*sums) for player, *sums in connection.execute(query)}


def own_score(connection: Connection, owner: str, player_id: str, game: str) -> Score:
    sums = _OWN_SCORE.first(connection, player_id=player_id, game=game, owner=owner)
    return Score(*sums) if sums[0] else Score()


def scores_by_round(connection: Connection, owner: str, finished_only: bool = False) -> dict[int, Score]:
    query = (
        select(rounds.c.number, *_SCORE).select_from(decisions).join(rounds, rounds.c.token == decisions.c.round_token)
    )
    return {
        number: Score(*sums)
        for number, *sums in connection.execute(query.where(_pooled(owner, finished_only)).group_by(rounds.c.number))
    }


def ledgers_by_player(connection: Connection, owner: str) -> dict[str, tuple[int, Ledger]]:
    """Each player's count of finished rounds, and their sum. One who never came to their table played none."""
    sums = (func.sum(results.c[name]) for name in ("start", "luck", "cost", "result"))
    never_came = select(places.c.student_id).where(places.c.activity_id == owner, places.c.round == 0)
    played = (results.c.owner == owner) & results.c.player_id.not_in(never_came)
    query = select(results.c.player_id, func.count(), *sums).where(played).group_by(results.c.player_id)
    return {player: (count, Ledger(*entries)) for player, count, *entries in connection.execute(query)}


def latest_decisions(connection: Connection, owner: str, most: int, finished_only: bool = False) -> list[Decision]:
    query = select(*DECISION).where(_pooled(owner, finished_only)).order_by(decisions.c.id.desc()).limit(most)
    return [decision_of(row) for row in connection.execute(query)]


def votes_by_player(connection: Connection, owner: str) -> dict[str, dict[int, str]]:
    """Each player's votes, by ballot. A vote is a decision whose step is its ballot."""
    query = select(*decisions.c["player_id", "step", "action"]).where(decisions.c.owner == owner)
    votes: dict[str, dict[int, str]] = {}
    for player, ballot, action in connection.execute(query.order_by(decisions.c.step)):
        votes.setdefault(player, {})[ballot] = action
    return votes


def own_votes(connection: Connection, owner: str, player_id: str, game: str) -> dict[int, Vote]:
    rows = _OWN_VOTES.run(connection, {"player_id": player_id, "game": game, "owner": owner})
    return {ballot: Vote(action, bool(hinted)) for ballot, action, hinted in rows}


def _removed(owner: str) -> Select[str]:
    in_the_class = select(students.c.id).join(activities, activities.c.room_id == students.c.room_id)
    return in_the_class.where(activities.c.id == owner, students.c.removed)


def _pooled(owner: str, finished_only: bool) -> ColumnElement[bool]:
    return _counted(owner, finished_only) & decisions.c.player_id.not_in(_removed(owner))


def _counted(owner: str, finished_only: bool) -> ColumnElement[bool]:
    scored = (decisions.c.owner == owner) & (_WEIGHT > 0)
    if not finished_only:
        return scored
    in_play = select(rounds.c.token).where(rounds.c.owner == owner, ~rounds.c.finished).correlate(None)
    return scored & decisions.c.round_token.not_in(in_play)
