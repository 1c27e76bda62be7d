"""What the decisions and rounds of one class activity add up to."""

from collections import Counter

from sqlalchemy import ColumnElement, Connection, func, select

from engine.accuracy import Score
from engine.ledger import Ledger
from engine.record import Decision
from server.storage.decisions import DECISION, decision_of
from server.storage.schema import decisions, results, rounds

_WEIGHT = decisions.c.weight
_SCORE = func.count(), func.sum(_WEIGHT), func.sum(_WEIGHT * decisions.c.credit), func.sum(_WEIGHT * _WEIGHT)


def pulse(connection: Connection, owner: str) -> tuple[int, ...]:
    """It changes whenever the totals do, and reads indexes alone."""
    counts = (select(func.count()).where(table.c.owner == owner).scalar_subquery() for table in (decisions, results))
    return tuple(connection.execute(select(*counts)).one())


def scores_by_player(connection: Connection, owner: str, finished_only: bool = False) -> dict[str, Score]:
    query = select(decisions.c.player_id, *_SCORE).where(_counted(owner, finished_only)).group_by(decisions.c.player_id)
    return {player: Score(*sums) for player, *sums in connection.execute(query)}


def scores_by_round(connection: Connection, owner: str, finished_only: bool) -> dict[int, Score]:
    query = (
        select(rounds.c.number, *_SCORE).select_from(decisions).join(rounds, rounds.c.token == decisions.c.round_token)
    )
    return {
        number: Score(*sums)
        for number, *sums in connection.execute(query.where(_counted(owner, finished_only)).group_by(rounds.c.number))
    }


def ledgers_by_player(connection: Connection, owner: str) -> dict[str, tuple[int, Ledger]]:
    """Each player's count of finished rounds, and their sum."""
    sums = (func.sum(results.c[name]) for name in ("start", "luck", "cost", "result"))
    query = (
        select(results.c.player_id, func.count(), *sums).where(results.c.owner == owner).group_by(results.c.player_id)
    )
    return {player: (count, Ledger(*entries)) for player, count, *entries in connection.execute(query)}


def latest_decisions(connection: Connection, owner: str, most: int, finished_only: bool) -> list[Decision]:
    query = select(*DECISION).where(_counted(owner, finished_only)).order_by(decisions.c.id.desc()).limit(most)
    return [decision_of(row) for row in connection.execute(query)]


def votes(connection: Connection, owner: str, ballot: int) -> dict[str, str]:
    """A vote is a decision whose step is its ballot."""
    query = select(decisions.c.player_id, decisions.c.action).where(
        decisions.c.owner == owner, decisions.c.step == ballot
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def own_vote(connection: Connection, owner: str, game: str, player_id: str, ballot: int) -> str | None:
    """Nothing else is decided while a vote is on, so it can only be the player's latest decision."""
    own = (decisions.c.player_id == player_id) & (decisions.c.game == game)
    row = connection.execute(
        select(*decisions.c["owner", "step", "action"]).where(own).order_by(decisions.c.id.desc()).limit(1)
    ).first()
    return row.action if row and (row.owner, row.step) == (owner, ballot) else None


def ballots(connection: Connection, owner: str, last: int) -> list[Counter[str]]:
    return [Counter(votes(connection, owner, ballot).values()) for ballot in range(last + 1)]


def _counted(owner: str, finished_only: bool) -> ColumnElement[bool]:
    scored = (decisions.c.owner == owner) & (_WEIGHT > 0)
    if not finished_only:
        return scored
    in_play = select(rounds.c.token).where(rounds.c.owner == owner, ~rounds.c.finished).correlate(None)
    return scored & decisions.c.round_token.not_in(in_play)
