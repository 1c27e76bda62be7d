"""A player's score and level in one game, kept up to date without reading their past decisions at every move."""

from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Connection

from engine.coaching.accuracy import Score
from engine.coaching.coach import Verdict
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.teaching.calls import Calls
from engine.teaching.mastery import Mastery
from engine.teaching.tutor import EVIDENCE
from server.runtime.memory import Memory
from server.storage.decisions import recent_decisions, score_of

_mastery_of = lru_cache(maxsize=2048)(Mastery.of)


@dataclass(frozen=True)
class Standing:
    score: Score
    calls: Calls

    @property
    def mastery(self) -> Mastery:
        return _mastery_of(self.calls)

    def rose_with(self, latest: int) -> bool:
        """Whether so many of the latest calls earned a new level."""
        return latest > 0 and self.mastery.level > _mastery_of(Calls(self.calls.marks[:-latest])).level


# An entry is used only while its score is the stored one. So a decision made in a drill or on another worker, a joined
# record and a transaction that failed all lead to a fresh reading.
_remembered: Memory[tuple[str, str], Standing] = Memory(4096)


def standing_of(connection: Connection, player_id: str, game: str) -> Standing:
    score = score_of(connection, player_id, game)
    known = _remembered.get((player_id, game))
    if known and known.score == score:
        return known
    decisions = recent_decisions(connection, player_id, game, EVIDENCE) if score.decisions else []
    return _remembered.put((player_id, game), Standing(score, Calls.of(decisions)))


def remember_call(player_id: str, setup: Setup, verdict: Verdict) -> None:
    """For a decision that has just been recorded."""
    key = (player_id, setup.game.key)
    known = _remembered.get(key)
    if known and (score := verdict.score).decisions:
        _remembered.put(key, Standing(known.score + score, known.calls.after(Decision.of(setup, verdict))))
