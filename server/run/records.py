"""A player's runs. Each is an attempt, with a small summary beside it, so that a page can list them unread.

Both are notes with a name of their own, so joining two records keeps every run just as it stood.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.teaching.attempt import Attempt, Played
from engine.teaching.run import LIVES, Run
from engine.teaching.run_course import Tier
from server.storage.attempts import StoredAttempt, read_attempt, save_attempt
from server.storage.notes import all_notes, write_note
from server.storage.rounds import StoredRound, save_round
from server.web.security import keyed_hash

SOURCE = "run"

picked_run = lru_cache(maxsize=64)(Run.begin)


class Summary(NamedTuple):
    """A run is `begun` by its first deal. It is `won` once the boss is beaten, a step before it has `ended`."""

    name: str
    tier: int
    stage: int
    stages: int
    lives: int
    begun: bool
    ended: bool
    won: bool
    moved_at: float


@dataclass(frozen=True)
class Standing:
    """A player's runs of one game, the one last moved in first."""

    runs: Sequence[Summary]

    @property
    def tiers_won(self) -> int:
        return max((run.tier for run in self.runs if run.won), default=0)

    @property
    def open_tier(self) -> Tier:
        """The hardest that may be played."""
        return Tier(min(self.tiers_won + 1, max(Tier)))

    @property
    def unfinished(self) -> Summary | None:
        """Only joining two records can leave more than one."""
        return next((run for run in self.runs if run.begun and not run.ended), None)

    @property
    def under_way(self) -> bool:
        return self.unfinished is not None

    @property
    def stage(self) -> int:
        return self.unfinished.stage if self.unfinished else 0

    @property
    def stages(self) -> int:
        return self.unfinished.stages if self.unfinished else 0

    @property
    def lives(self) -> int:
        return self.unfinished.lives if self.unfinished else LIVES


@dataclass(frozen=True)
class StoredRun:
    """A run, and how far its player has been introduced to its stages."""

    stored: StoredAttempt

    @cached_property
    def run(self) -> Run:
        return Run.resume(self.stored.attempt, self.stored.details)

    @property
    def met(self) -> int:
        """The number of the last stage whose opening has been shown."""
        return int(self.stored.details.get("met", 1))

    @property
    def begun(self) -> bool:
        return bool(self.stored.attempt.step)

    @property
    def at_opening(self) -> bool:
        """Whether a stage has been introduced and not yet dealt."""
        return not self.run.ending and (not self.begun or self.met > self.run.stage.number)

    @property
    def rival_waits(self) -> bool:
        """Whether the next step is to meet the next stage's rival."""
        run = self.run
        return not (run.ending or self.at_opening or run.won) and run.cleared(run.stage)

    def introduced(self) -> "StoredRun":
        """At the next stage's opening."""
        return StoredRun(replace(self.stored, details={**self.stored.details, "met": self.run.stage.number + 1}))


def standing_of(connection: Connection, player_id: str, kind: type[AnyGame]) -> Standing:
    runs = [Summary(*fields) for fields in all_notes(connection, player_id, _prefix(kind)).values()]
    return Standing(sorted(runs, key=lambda run: -run.moved_at))


def read_run(connection: Connection, player_id: str, summary: Summary) -> StoredRun:
    stored = read_attempt(connection, player_id, summary.name)
    assert stored  # A summary is only ever written with its attempt.
    return StoredRun(stored)


def latest_run(connection: Connection, player_id: str, kind: type[AnyGame], standing: Standing) -> StoredRun:
    """A newcomer's is not stored until its first deal."""
    if standing.runs:
        return read_run(connection, player_id, standing.runs[0])
    return next_run(player_id, kind, standing, standing.open_tier)


def next_run(player_id: str, kind: type[AnyGame], standing: Standing, tier: Tier) -> StoredRun:
    """It takes the place of one that was never dealt. The count of runs only grows, so no seed is dealt twice."""
    name = _prefix(kind) + keyed_hash(f"run {player_id} {kind.key} {len(standing.runs)}")[:16]
    if standing.runs and not standing.runs[0].begun:
        name = standing.runs[0].name
    run = picked_run(kind, tier, keyed_hash(f"seed {name} {tier}"))
    return StoredRun(StoredAttempt(name, run.attempt, SOURCE, run.details))


def save_run(connection: Connection, player_id: str, before: StoredRun, attempt: Attempt | None = None) -> StoredRun:
    """Stores the run, with the attempt that its own has become, if any. Needs the player's lock."""
    saved = StoredRun(save_attempt(connection, player_id, before.stored, attempt or before.stored.attempt))
    return settle(connection, player_id, saved)


def settle(connection: Connection, player_id: str, saved: StoredRun) -> StoredRun:
    """What must follow a change to a stored attempt: the last life ends it, and its summary is brought up to date."""
    run = saved.run
    if run.ending and not run.attempt.closed:
        return save_run(connection, player_id, saved, run.attempt.close())
    if run.ending:
        _play_out(connection, player_id, saved.stored)
    summary = Summary(
        name=saved.stored.name,
        tier=run.tier,
        stage=max(run.stage.number, saved.met),
        stages=len(run.stages),
        lives=run.lives,
        begun=saved.begun,
        ended=bool(run.ending),
        won=run.won,
        moved_at=saved.stored.moved_at,
    )
    write_note(connection, player_id, summary.name, summary)
    return saved


def _play_out(connection: Connection, player_id: str, stored: StoredAttempt) -> None:
    """The computer finishes a round that the ending cut short, so that it can be checked like the others."""
    work = stored.attempt.current
    if not isinstance(work, Played) or work.over:
        return
    played = work.round
    while not played.over:
        played = played.stand_in(played.setup.seat)
    number = len(stored.attempt.work)
    token = stored.round_token(number - 1)
    save_round(connection, StoredRound(token, number, player_id, played, moved_at=stored.moved_at))


def _prefix(kind: type[AnyGame]) -> str:
    return f"run {kind.key} "
