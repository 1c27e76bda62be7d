"""The book: an equilibrium for every playable table, solved ahead of time so that no page waits on the solver.

The file holds one JSON object a line. In `bets`, which covers pots 1 to target − 1, a number is a sure bet and an
object gives the chance of each bet.
"""

import json
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..core.messages import Figure, say
from . import solver
from .chain import CERTIFIED_GAP, Policy, gap

PATH = Path(__file__).with_name("book.jsonl")
PLAYERS = range(2, 7)
TARGETS = range(5, 101)
SECONDS_PER_TABLE = 600.0


class BookKey(NamedTuple):
    players: int
    target: int
    kind: str = "default"


LOGIT_TABLE = BookKey(3, 100, "logit")
TABLES = (*(BookKey(players, target) for players in PLAYERS for target in TARGETS), LOGIT_TABLE)


class BuildError(RuntimeError):
    """The build stopped short. The book is as it was, and the tables solved so far are kept for the next run."""


def covers(players: int, target: int) -> bool:
    """Whether the book has this table."""
    return players in PLAYERS and target in TARGETS


def equilibrium(players: int, target: int) -> Policy:
    """The table's default equilibrium, as a read-only array."""
    if not covers(players, target):
        raise ValueError(
            f"The book covers {PLAYERS[0]} to {PLAYERS[-1]} players and targets from {TARGETS[0]} to {TARGETS[-1]}, "
            f"not {players} players with target {target}."
        )
    return _shipped_policy(BookKey(players, target))


def logit_equilibrium() -> Policy:
    """The standard table's mixed equilibrium at the end of the logit path, as a read-only array."""
    return _shipped_policy(LOGIT_TABLE)


def build(
    path: Path,
    workers: int,
    on_progress: Callable[[int, int], None],
    fresh: bool = False,
    tables: Sequence[BookKey] = TABLES,
) -> None:
    """Solve every table and write the book, calling `on_progress(done, total)` at the start and after each.

    Solved tables go to a journal beside `path`, from which the next run resumes unless it is `fresh`. The book
    itself is replaced in one step, and only when every table is certified.
    """
    if workers < 1:
        raise ValueError(f"Building the book needs at least 1 worker, not {workers}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    journal = path.with_name(path.name + ".partial")
    lines = {} if fresh else _recover(journal, tables)
    # Rewriting the journal drops a torn last line, which would otherwise swallow the next one.
    _replace(journal, list(lines.values()))
    on_progress(len(lines), len(tables))
    # Largest first, so that no worker is left alone with a slow table at the end.
    waiting = sorted((table for table in tables if table not in lines), key=lambda table: -table.target)
    with journal.open("a", encoding="ascii") as file, closing(_solve_all(waiting, workers)) as solved:
        for table, line in solved:
            print(line, file=file, flush=True)
            lines[table] = line
            on_progress(len(lines), len(tables))
    _replace(path, [lines[table] for table in tables])
    journal.unlink()


@lru_cache(maxsize=64)
def _shipped_policy(table: BookKey) -> Policy:
    policy = _policy_of(_shipped_lines()[table])
    policy.flags.writeable = False
    return policy


@cache
def _shipped_lines() -> dict[BookKey, str]:
    return {_table_of(line): line for line in PATH.read_text(encoding="ascii").splitlines()}


def _line_of(table: BookKey, attempt: solver.Attempt) -> str:
    mixes = [{int(bet): float(row[bet]) for bet in np.flatnonzero(row)} for row in attempt.policy[1:]]
    bets = [mix if len(mix) > 1 else next(iter(mix)) for mix in mixes]
    return json.dumps({**table._asdict(), "method": attempt.method, "bets": bets}, separators=(",", ":"))


def _table_of(line: str) -> BookKey:
    entry = json.loads(line)
    return BookKey(entry["players"], entry["target"], entry["kind"])


def _policy_of(line: str) -> Policy:
    entry = json.loads(line)
    policy = np.zeros((entry["target"], entry["target"]))
    for pot, mix in enumerate(entry["bets"], start=1):
        for bet, chance in mix.items() if isinstance(mix, dict) else [(mix, 1.0)]:
            policy[pot, int(bet)] = chance
    return policy


def _recover(journal: Path, tables: Sequence[BookKey]) -> dict[BookKey, str]:
    """The journal's lines that are whole, wanted and still certified. Any other table is simply solved again."""
    lines = {}
    for line in journal.read_text(encoding="ascii", errors="replace").splitlines() if journal.exists() else []:
        try:
            table = _table_of(line)
            if table in tables and _is_equilibrium(_policy_of(line), table.players):
                lines[table] = line
        except (ValueError, LookupError, TypeError):
            continue
    return lines


def _is_equilibrium(policy: Policy, players: int) -> bool:
    legal_totals = np.tril(policy)[1:, 1:].sum(axis=1)
    is_policy = policy.min() >= 0 and np.allclose([legal_totals, policy[1:].sum(axis=1)], 1, rtol=0, atol=1e-12)
    return bool(is_policy and gap(policy, players) <= CERTIFIED_GAP)


def _replace(path: Path, lines: Sequence[str]) -> None:
    draft = path.with_name(path.name + ".tmp")
    with draft.open("w", encoding="ascii", newline="\n") as file:
        file.writelines(line + "\n" for line in lines)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _solve_all(tables: Sequence[BookKey], workers: int) -> Generator[tuple[BookKey, str], None, None]:
    if not tables:
        return
    # Workers ignore Ctrl-C: the parent gets it too, and ends them on leaving the pool.
    with _one_thread_each():
        pool = multiprocessing.get_context("spawn").Pool(
            min(workers, len(tables)), signal.signal, (signal.SIGINT, signal.SIG_IGN)
        )
    with pool:
        results = pool.imap_unordered(_solve, tables)
        try:
            for _ in tables:
                yield results.next(timeout=SECONDS_PER_TABLE + 60)
        except multiprocessing.TimeoutError:
            raise BuildError(
                say(
                    "A worker stopped answering; the system may have ended it. The book is unchanged. "
                    "Run the build again to resume."
                )
            ) from None


def _solve(table: BookKey) -> tuple[BookKey, str]:
    if table.kind == LOGIT_TABLE.kind:
        attempt = solver.solve_by_logit(table.players, table.target)
    else:
        # Stored rounds were judged by the shipped equilibria, and fresh starts would find others.
        attempt = solver.solve_table(table.players, table.target, SECONDS_PER_TABLE, fresh_starts=False)
    if not attempt.certified:
        raise BuildError(
            say(
                "No equilibrium was certified for {players} players with target {target}: the least gap was {gap}. "
                "The book is unchanged. Run the build again, on an idle machine, to resume.",
                players=table.players,
                target=table.target,
                gap=Figure(f"{attempt.gap:.2g}"),
            )
        )
    return table, _line_of(table, attempt)


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Processes started here use one BLAS thread: on matrices this small, more only fight over the cores."""
    names = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
    unset = [name for name in names if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    try:
        yield
    finally:
        for name in unset:
            del os.environ[name]
