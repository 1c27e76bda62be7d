"""Choosing the next position to drill: near the boundary, where this player errs, and never forced."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from ..coaching import coach
from ..coaching.coach import Verdict
from ..coaching.record import Decision
from ..core.arrays import Floats
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import TIE
from ..core.setup import Setup
from .inference import FEWEST_SLIPS
from .ladder import passed_lately, table_reached
from .mastery import mastery
from .protocol import Teaching
from .spots import Spot, distances_between, draw_spots, size_up, standby, tutor_of
from .tutor import LEAST_STAKE

MOST_CHOICES = 4
PAIR_CHANCE = 0.3  # How often a position is followed by one that looks like it, and is played differently.
RETURN_CHANCE = 0.5  # How often a miss that is due comes back.
PROBE_CHANCE = 0.35  # How often a player who keeps slipping is asked what would best pin their habit down.
FOCUS_CHANCE = 0.7  # How often a position tempts the habit that is being drilled.
RESTING = 3  # A miss comes back only after this many other decisions.
REMEMBERED = 15  # After this many it is forgotten.
ALIKE = 0.08  # Positions this near are of one kind.
MOST_NEED = 2  # How many times likelier a weak spot is than an untried one.
UNTELLING = 0.25  # The odds of a position that tells no suspected habits apart. One that does has up to 1 more.
STEADY = 6  # After a slip, the standard rules stay for this many best moves, so that the miss can come back.
CHANGE_CHANCES = (0, 0, 0.25, 0.4, 0.5)
"""At each level of mastery, how often a single best move is enough to change the rules."""


@dataclass(frozen=True)
class Question:
    """`twin` is the position just before, if this one was chosen to look like it and be played differently."""

    setup: Setup
    position: Position
    choices: tuple[Action, ...]
    twin: Position | None = None

    @property
    def view(self) -> Any:
        return self.setup.game.view_at(self.position, self.setup.seat)

    def judge(self, action: Action) -> Verdict:
        """The coach's verdict on that answer."""
        return coach.judge(self.setup, self.view, action)


@lru_cache(maxsize=256)
def can_drill(setup: Setup) -> bool:
    """Whether the setup has positions worth asking: real choices, which do not all have the same answer."""
    return len({spot.best for spot in standby(setup)}) > 1


def exam_question(setup: Setup, asked: Sequence[Question], random: Random) -> Question:
    """A test's next position, new among those `asked`. It ignores how the player does, so tests can be compared."""
    spots = _without(draw_spots(setup, random), [question.position for question in asked])
    return _question(setup, random.choices(spots, _odds(setup, spots, ()).tolist())[0], (), "", random)


def practice_question(
    setup: Setup,
    past: Sequence[Decision],
    random: Random,
    focus: str = "",
    previous: Question | None = None,
    held: Sequence[Question] = (),
) -> Question:
    """The next position for a player with these `past` decisions, who has just been asked `previous`.

    `focus` is the key of a habit to work on. Only the standard game's rules grow and vary.
    `held` has the questions since `past`, whose answers must not sway the choice.
    """
    reached = setup if focus else table_reached(setup, past)
    setup = _rules_reached(setup, past, random) if reached == setup and not focus else reached
    if previous and previous.setup == setup and not previous.twin and random.random() < PAIR_CHANCE:
        settled = set(size_up(previous.setup, previous.position).best)
        if others := [spot for spot in draw_spots(previous.setup, random) if settled.isdisjoint(spot.best)]:
            twin = _nearest(previous.setup, others, previous.position, random)
            return _question(previous.setup, twin, past, focus, random, previous.position)
    here = [decision for decision in past if decision.setup == setup]
    latest = [*(decision.position for decision in here[-2:]), *(question.position for question in held)]
    spots = _without(draw_spots(setup, random), latest)
    slipping = sum(decision.share > 0 for decision in here[-REMEMBERED:]) >= FEWEST_SLIPS
    if slipping and random.random() < PROBE_CHANCE:
        return _question(setup, _probe(setup, spots, past), past, focus, random)
    if (misses := [miss for miss in _due(setup, here) if miss not in latest]) and random.random() < RETURN_CHANCE:
        missed = random.choice(misses)
        same_answer = [spot for spot in spots if spot.best == size_up(setup, missed).best]
        return _question(setup, _nearest(setup, same_answer or spots, missed, random), past, focus, random)
    if focus and random.random() < FOCUS_CHANCE:
        spots = _tempting(setup, spots, focus)
    return _question(setup, _instructive(setup, spots, past, random), past, focus, random)


def habit_question(setup: Setup, past: Sequence[Decision], random: Random, focus: str) -> Question:
    """A position that tempts the habit with the key `focus`, if any does."""
    spots = _without(draw_spots(setup, random), [decision.position for decision in past[-2:]])
    return _question(setup, _instructive(setup, _tempting(setup, spots, focus), past, random), past, focus, random)


def _tempting(setup: Setup, spots: Sequence[Spot], focus: str) -> Sequence[Spot]:
    """The spots at which that habit goes wrong, with an action that can be offered."""
    tutor = tutor_of(setup)
    return [
        spot
        for spot in spots
        if tutor.tempts(focus, setup, spot.position)
        and set(tutor.lures(setup, spot.position, (), focus, Random(0))[:1]) <= set(spot.wrong)
    ] or spots


def _rules_reached(setup: Setup, past: Sequence[Decision], random: Random) -> Setup:
    """The setup to ask in. A few best moves in a row lead to the next rules, and a slip leads back to `setup`."""
    if setup.query:
        return setup
    circuit = [setup, *(Setup(type(setup.game).from_rules(rules)) for rules in tutor_of(setup).variations)]
    played = [decision for decision in past if decision.setup in circuit]
    if not played or played[-1].share:
        return setup
    level = mastery(type(setup.game_as(Teaching)), past).level
    early = random.random() < CHANGE_CHANCES[level]
    current = played[-1].setup
    shaky = current == setup and any(decision.share for decision in played[-STEADY:])
    if shaky or not (early or passed_lately(setup, played)):
        return current
    varied = [decision for decision in played if decision.setup != setup]
    if current == setup and varied and varied[-1].share:
        return varied[-1].setup  # Another try at the rules that they slipped under.
    return circuit[(circuit.index(current) + 1) % len(circuit)]


def _due(setup: Setup, decisions: Sequence[Decision]) -> list[Position]:
    """Misses that have had a rest, and whose kind has not come up since."""
    recent = decisions[-REMEMBERED:]
    positions = [one.position for one in recent]
    answers = [size_up(setup, one.position).best for one in recent]
    alike = distances_between(setup, positions, positions) <= ALIKE
    return [
        miss.position
        for index, miss in enumerate(recent[:-RESTING])
        if miss.share >= LEAST_STAKE
        and not any(alike[index, later] and answers[later] == answers[index] for later in range(index + 1, len(recent)))
    ]


def _question(
    setup: Setup, spot: Spot, past: Sequence[Decision], focus: str, random: Random, twin: Position | None = None
) -> Question:
    if len(spot.actions) <= MOST_CHOICES:
        ranked = [*spot.best, *spot.wrong]
    else:
        lures = tutor_of(setup).lures(setup, spot.position, past, focus, random)
        lures = [action for action in lures if action in spot.wrong]
        ranked = [random.choice(spot.best), *lures, *random.sample(spot.wrong, len(spot.wrong))]
    offered = list(dict.fromkeys(ranked))[:MOST_CHOICES]
    return Question(setup, spot.position, tuple(action for action in spot.actions if action in offered), twin)


def _instructive(setup: Setup, spots: Sequence[Spot], past: Sequence[Decision], random: Random) -> Spot:
    """One worth practising, and likelier if it tells apart the habits that are still suspected."""
    tutor = tutor_of(setup)
    telling = np.array([tutor.telling(setup, past, spot.position) for spot in spots])
    odds = _odds(setup, spots, [decision for decision in past if decision.setup == setup]) * (UNTELLING + telling)
    return random.choices(spots, odds.tolist())[0]


def _probe(setup: Setup, spots: Sequence[Spot], past: Sequence[Decision]) -> Spot:
    """The one on which the suspected habits disagree most. It lies at the player's own boundary, not the best one."""
    tutor = tutor_of(setup)
    return max(spots, key=lambda spot: tutor.telling(setup, past, spot.position, doubt=0))


def _odds(setup: Setup, spots: Sequence[Spot], past: Sequence[Decision]) -> Floats:
    """Hard positions mostly: more of the kinds that were missed, and fewer of those that were played well."""
    alike = (
        distances_between(setup, [spot.position for spot in spots], [decision.position for decision in past]) <= ALIKE
    )
    missed = np.array([decision.share > 0 for decision in past], dtype=bool)
    need = (1 + (alike & missed).sum(axis=1)) / (1 + (alike & ~missed).sum(axis=1))
    odds: Floats = np.sqrt([spot.difficulty for spot in spots]) * np.minimum(need, MOST_NEED)
    return odds


def _nearest(setup: Setup, spots: Sequence[Spot], position: Position, random: Random) -> Spot:
    distances = distances_between(setup, [spot.position for spot in spots], [position]).ravel()
    return spots[random.choice(np.flatnonzero(distances <= distances.min() + TIE).tolist())]


def _without(spots: Sequence[Spot], positions: Sequence[Position]) -> Sequence[Spot]:
    return [spot for spot in spots if spot.position not in positions] or spots
