"""The pot's stage, and the controls for a bet."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.figures import number
from engine.core.messages import say, say_as, say_count, sentences
from engine.pot.rules import PotRules
from engine.pot.state import PotView, Toss
from server.play.stages.shared import ROOMY, Payoffs, Plate, plate_of
from server.web.cast import Sitter

CHIPS_IN_A_STACK = 10
STACK_WIDTH = 22
CHIP_HEIGHT = 4.4
TABLE_WIDTH = 220
TABLE_TOP = 51

BUST = say("bust")
WIN = say("win")
_QUICK_LABELS = (
    number(1),
    say("Half"),
    say("All but 2"),
    say("All but 1"),
    say_as("bet enough to reach the target", "Finish"),
)


class Turn(NamedTuple):
    """One seat, with its latest toss if that is still on show."""

    plate: Plate
    toss: Toss | None
    to_bet: bool


class Stack(NamedTuple):
    """A stack of chips, in the units of the drawing."""

    left: int
    middle: int
    top: float
    height: float


class Heap(NamedTuple):
    """The pot at one time, as chips and in words."""

    stacks: tuple[Stack, ...]
    call: str


class PotScene(NamedTuple):
    """`turns` are in the order of their tosses. `earlier` has the pot as it stood before each of those."""

    turns: list[Turn]
    crowded: bool
    heap: Heap
    earlier: list[Heap]


class Forecast(NamedTuple):
    """What a bet leaves after each side of the coin."""

    tails: str = "?"
    heads: str = "?"


class Betting(NamedTuple):
    """`bet` is None if what is `typed` is no legal bet. `quick` has a label and a size for each shortcut."""

    typed: str
    bet: int | None
    forecast: Forecast
    quick: Sequence[tuple[str, int]]
    bust: str = BUST
    win: str = WIN


def pot_scene(
    game: PotRules, view: PotView | None, cast: Sequence[Sitter], payoffs: Payoffs, totals: Payoffs
) -> PotScene:
    """`view` is None before the first round, and `payoffs` is empty until a round is over."""
    pot = view.table.pot if view else game.start_pot
    tosses = view.latest_tosses if view else ()
    mover = view.table.mover if view else 0
    first = tosses[0].seat if tosses else mover
    in_play = view is not None and not payoffs
    toss_by = {toss.seat: toss for toss in tosses}
    turns = [
        Turn(plate_of(sitter, payoffs, totals), toss_by.get(sitter.seat), to_bet=in_play and sitter.seat == mover)
        for sitter in (*cast[first:], *cast[:first])
    ]
    earlier = [_heap(game, toss.pot, cast) for toss in tosses]
    return PotScene(turns, game.seats > ROOMY, _heap(game, pot, cast, payoffs), earlier)


def betting(game: PotRules, view: PotView, typed: str) -> Betting:
    """The controls, with only what the player has `typed` in the box: any bet offered there would pass for advice."""
    pot = view.table.pot
    bet = int(typed) if typed in game.actions(view) else None
    sizes = (1, pot // 2, pot - 2, pot - 1, game.target - pot)
    quick = [(label, size) for label, size in zip(_QUICK_LABELS, sizes, strict=True) if 1 <= size <= pot]
    return Betting(typed, bet, forecast(game, view, typed) if bet else Forecast(), quick)


def forecast(game: PotRules, view: PotView, bet: str) -> Forecast:
    """For a legal bet."""
    tails = view.table.pot - int(bet)
    heads = view.table.pot + int(bet)
    return Forecast(number(tails) if tails else BUST, number(heads) if heads < game.target else WIN)


def _heap(game: PotRules, pot: int, cast: Sequence[Sitter], payoffs: Payoffs = ()) -> Heap:
    return Heap(_stacks(min(pot, game.target)), _call(game, pot, cast, payoffs))


def _stacks(chips: int) -> tuple[Stack, ...]:
    counts = [min(CHIPS_IN_A_STACK, chips - stacked) for stacked in range(0, chips, CHIPS_IN_A_STACK)]
    margin = (TABLE_WIDTH - STACK_WIDTH * len(counts)) // 2
    return tuple(_stack(margin + STACK_WIDTH * index, count) for index, count in enumerate(counts))


def _stack(edge: int, chips: int) -> Stack:
    height = round(CHIP_HEIGHT * chips, 1)
    return Stack(edge + 1, edge + STACK_WIDTH // 2, round(TABLE_TOP - height, 1), height)


def _call(game: PotRules, pot: int, cast: Sequence[Sitter], payoffs: Payoffs) -> str:
    if not payoffs:
        return say("<b>{pot}</b> in the pot <small>all win at {target}</small>", pot=pot, target=game.target)
    if pot:
        return say_count("<b>{count}</b> chip: everyone wins!", "<b>{count}</b> chips: everyone wins!", pot)
    loser = cast[payoffs.index(0)]
    if loser.you:
        return say("You emptied the pot. You lose.")
    ending = say("You win!") if any(sitter.you for sitter in cast) else say("The others win.")
    return sentences(say("{name} emptied the pot.", name=loser.name), ending)
