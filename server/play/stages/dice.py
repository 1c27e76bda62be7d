"""The dice's stage."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.figures import money
from engine.core.messages import say, say_count, sentences
from engine.core.stopping import Hand, HandView
from engine.dice.rules import DiceRules
from server.play.stages.shared import Payoffs, Plate, own_seat, plate_of, who_won
from server.web.cast import Sitter

MOST_SLOTS = 10  # A longer game has no track.


class Roller(NamedTuple):
    """One seat's die. `face` is None while it is hidden or not yet rolled."""

    plate: Plate
    face: int | None
    tumbles: bool
    note: str
    fees: str


class Slot(NamedTuple):
    """One roll on the track. `face` is None for one that is unknown."""

    face: float | None
    now: bool
    spent: bool


class DiceScene(NamedTuple):
    """The viewer's own roller is first. `spoken` is for screen readers."""

    rollers: list[Roller]
    call: str
    track: Sequence[Slot] = ()
    spoken: str = ""


def dice_scene(
    game: DiceRules, view: HandView | None, cast: Sequence[Sitter], payoffs: Payoffs, totals: Payoffs
) -> DiceScene:
    """`view` is None before the first round, and `payoffs` is empty until a round is over."""
    own = view.seat if view else own_seat(cast)
    seats = (own, 1 - own)
    rollers = [_roller(game, view, _plate(game, cast[seat], payoffs, totals), seat == own) for seat in seats]
    if payoffs and game.contested:
        return DiceScene(rollers, who_won(cast, payoffs))
    if payoffs:
        return DiceScene(rollers, sentences(*(_takings(game, cast[seat], payoffs[seat]) for seat in seats)))
    if view and view.hand.stopped:
        return DiceScene(rollers, say("{face} is banked", face=view.hand.held))
    hand = view.hand if view else Hand(())
    left = say_count("{count} roll left", "{count} rolls left", game.rolls - hand.turn)
    spoken = say("The die shows {face}.", face=hand.held) if view else ""
    return DiceScene(rollers, left, _track(game, hand), spoken)


def dice_buttons(game: DiceRules, face: int) -> tuple[str, str]:
    """The labels for banking that face and for rolling on."""
    bank = say("Bank the {face}", face=face) if game.contested else say("Bank {prize}", prize=money(face, 0))
    return bank, say("Roll on for {fee}", fee=game.fee) if game.cost else say("Roll on")


def _plate(game: DiceRules, sitter: Sitter, payoffs: Payoffs, totals: Payoffs) -> Plate:
    if game.contested:
        return plate_of(sitter, payoffs, totals)
    won = payoffs[sitter.seat] == max(payoffs) if payoffs else None
    return Plate(sitter, won, say("{cash} in all", cash=_cash(game, totals[sitter.seat])) if totals else "")


def _roller(game: DiceRules, view: HandView | None, plate: Plate, own: bool) -> Roller:
    hand = view.hands[plate.sitter.seat] if view else None
    if view is None or hand is None:
        waiting = say("rolls next") if view else say("ready")
        note = say("rolls unseen") if game.contested and not own else waiting
        return Roller(plate, None, False, note, _fees(game, None))
    if hand.stopped:
        note = say("banked on roll {roll}", roll=hand.turn)
    elif own or view.face_up:
        note = say("roll {roll}", roll=hand.turn)
    else:
        note = say("gave up roll {roll}", roll=hand.turn)
    chose_to_bank = own and hand.stopped and hand.turn < game.rolls
    banked_earlier = plate.won is None and hand.stopped and hand.turn < view.hand.turn - 1
    return Roller(plate, int(hand.held), not (chose_to_bank or banked_earlier), note, _fees(game, hand))


def _fees(game: DiceRules, hand: Hand | None) -> str:
    if not game.cost:
        return ""
    return say("{fees} paid in fees", fees=game.fees_paid(hand)) if hand and hand.turn > 1 else say("no fees paid")


def _track(game: DiceRules, hand: Hand) -> list[Slot]:
    if game.rolls > MOST_SLOTS:
        return []
    faces = dict(enumerate(hand.draws, hand.skipped + 1))
    return [Slot(faces.get(roll), roll == hand.turn, roll < hand.turn) for roll in range(1, game.rolls + 1)]


def _takings(game: DiceRules, sitter: Sitter, payoff: float) -> str:
    """Fees can come to more than the die pays."""
    cash = _cash(game, abs(payoff))
    if sitter.you:
        return say("You lose {cash}.", cash=cash) if payoff < 0 else say("You win {cash}.", cash=cash)
    if payoff < 0:
        return say("{name} loses {cash}.", name=sitter.name, cash=cash)
    return say("{name} wins {cash}.", name=sitter.name, cash=cash)


def _cash(game: DiceRules, amount: float) -> str:
    return money(amount, 2 if game.cost else 0)
