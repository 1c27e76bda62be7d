"""The booth's stage."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.booth.rules import BoothRules
from engine.core.messages import say
from engine.core.scale import digits_apart
from engine.core.stopping import Hand, HandView
from server.play.stages.shared import ROOMY, Payoffs, Plate, own_seat, plate_of, who_won
from server.web.cast import Sitter

USUAL_DIGITS = 3


class Window(NamedTuple):
    """One seat's booth. `number` is empty while it is hidden."""

    plate: Plate
    number: str = ""
    note: str = ""
    spins: bool = False


class BoothScene(NamedTuple):
    """The viewer's own window is first. `spoken` adds to `call` what a screen reader would otherwise miss."""

    windows: list[Window]
    crowded: bool
    call: str
    spoken: str = ""


def booth_scene(
    game: BoothRules, view: HandView | None, cast: Sequence[Sitter], payoffs: Payoffs, totals: Payoffs
) -> BoothScene:
    """`view` is None before the first round, and `payoffs` is empty until a round is over."""
    own = view.seat if view else own_seat(cast)
    hands = view.hands if view else (None,) * game.seats
    ranked = sorted((hand.held for hand in hands if hand), reverse=True)
    digits = digits_apart(ranked[0], ranked[1], USUAL_DIGITS) if payoffs else USUAL_DIGITS

    def window(seat: int) -> Window:
        plate = plate_of(cast[seat], payoffs, totals)
        hand = hands[seat]
        if hand is None:
            return Window(plate)
        just_drawn = not hand.stopped or hand.turn == game.draws
        return Window(plate, game.show(hand.held, digits), _note(game, hand), spins=seat == own and just_drawn)

    windows = [window(own), *(window(seat) for seat in range(game.seats) if seat != own)]
    crowded = game.seats > ROOMY
    if payoffs:
        best = say("The best number was {number}.", number=game.show(ranked[0], digits))
        return BoothScene(windows, crowded, who_won(cast, payoffs), best)
    spoken = game.show(view.hand.held) if view and not view.hand.stopped else ""
    return BoothScene(windows, crowded, _call(game, view), spoken)


def _note(game: BoothRules, hand: Hand) -> str:
    if len(hand.draws) > 1:
        return say("threw back {number}", number=game.show(hand.draws[-2]))
    return say("kept") if hand.stopped else ""


def _call(game: BoothRules, view: HandView | None) -> str:
    if view is None:
        return say("The higher number wins") if game.seats == 2 else say("The highest number wins")
    if view.hand.stopped:
        return say("{number} is locked in", number=game.show(view.hand.held))
    return say("Draw {draw} of {draws}", draw=view.hand.turn, draws=game.draws)
