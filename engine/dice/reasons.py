"""The coach's words in the dice. Only `rule` says which faces to settle for."""

from ..core.figures import money
from ..core.gamble import odds_are_clear
from ..core.messages import say, say_count, sentences
from ..core.scale import WINS
from .choice import BankOrRoll
from .rules import a_face, price


def nudge(choice: BankOrRoll) -> str:
    if choice.duel:
        return say_count(
            "How often does your rival beat {face}? Could you do better with {count} more roll?",
            "How often does your rival beat {face}? Could you do better with {count} more rolls?",
            choice.left,
            face=a_face(choice.face),
        )
    if choice.cost:
        fresh_game = say_count(
            "What would a fresh game of {count} roll pay on average, after fees?",
            "What would a fresh game of {count} rolls pay on average, after fees?",
            choice.left,
        )
    else:
        fresh_game = say_count(
            "What would a fresh game of {count} roll pay on average?",
            "What would a fresh game of {count} rolls pay on average?",
            choice.left,
        )
    return sentences(fresh_game, say("More than the {prize} in hand?", prize=money(choice.face, 0)))


def explain(choice: BankOrRoll) -> str:
    return sentences(_counts(choice), _reason(choice)) if choice.left else _last_roll(choice)


def rule(choice: BankOrRoll) -> str:
    if not choice.left:
        return ""
    face = choice.plan.rule[choice.turn - 1].face
    if face == 1:
        return say_count(
            "With {count} roll left, bank any face.", "With {count} rolls left, bank any face.", choice.left
        )
    return say_count(
        "With {count} roll left, settle only for {target}.",
        "With {count} rolls left, settle only for {target}.",
        choice.left,
        target=a_face(face) if face == choice.sides else say("{face} or more", face=face),
    )


def _last_roll(choice: BankOrRoll) -> str:
    face = a_face(choice.face)
    if choice.duel:
        wins = WINS.quote(choice.bank)
        return say("The last roll must be banked, and {face} wins {wins} duels in 100.", face=face, wins=wins)
    return say("The last roll must be banked, and {face} pays {prize}.", face=face, prize=money(choice.face, 0))


def _counts(choice: BankOrRoll) -> str:
    bank, roll = choice.scale.pair(choice.bank, choice.roll)
    if choice.duel:
        wins = {"face": choice.face, "bank": bank, "roll": roll}
        return say("Out of 100 duels, banking the {face} wins {bank} and rolling on wins {roll}.", **wins)
    if choice.cost:
        return say(
            "Banking pays {bank} and rolling on averages {roll} after fees.", bank=money(choice.face, 0), roll=roll
        )
    return say("Banking pays {bank} and rolling on averages {roll}.", bank=money(choice.face, 0), roll=roll)


def _reason(choice: BankOrRoll) -> str:
    going_on = choice.roll > choice.bank
    if choice.face == choice.sides:
        return say("No roll can beat the top face.")
    if choice.tied:
        return say("What rolling on could gain exactly balances what it could lose.")
    if choice.cost >= choice.sides - choice.face:
        return say("The {fee} fee eats up all that a higher face could add.", fee=price(choice.cost))
    if choice.left == 1 and not choice.duel:
        return _faces_either_side(choice)
    none_higher = (choice.face / choice.sides) ** choice.left
    fees_matter = going_on and choice.cost
    if not fees_matter and ((choice.face == 1 and going_on) or odds_are_clear(none_higher, going_on)):
        return _odds(choice, none_higher, going_on)
    return _trade_off(choice, going_on)


def _faces_either_side(choice: BankOrRoll) -> str:
    faces = say_count(
        "On the last roll, {count} face is higher, against {lower} lower.",
        "On the last roll, {count} faces are higher, against {lower} lower.",
        choice.sides - choice.face,
        lower=choice.face - 1,
    )
    if not choice.roll < choice.bank < choice.roll + choice.cost:
        return faces
    return sentences(faces, say("The {fee} fee tips it towards banking.", fee=price(choice.cost)))


def _odds(choice: BankOrRoll, none_higher: float, going_on: bool) -> str:
    if going_on:
        return say_count(
            "The last roll is higher {times} times in 100.",
            "With {count} more rolls, at least one is higher {times} times in 100.",
            choice.left,
            times=WINS.quote(1 - none_higher, 0),
        )
    return say_count(
        "The last roll is no higher {times} times in 100.",
        "Even with {count} more rolls, none is higher {times} times in 100.",
        choice.left,
        times=WINS.quote(none_higher, 0),
    )


def _trade_off(choice: BankOrRoll, going_on: bool) -> str:
    gamble = choice.gamble()
    if not gamble.figures_favour(going_on):
        return say("What rolling on could gain almost balances what it could lose.")
    return say_count(
        "In 100 last rolls, weigh {up} gains of about {gain} against {down} losses of {loss}.",
        "In 100 tries with {count} more rolls, weigh {up} gains of about {gain} against {down} losses of {loss}.",
        choice.left,
        **gamble.figures(),
    )
