"""The dice strategies by name. `bank-5` banks from 5 on every roll, `bank-6-5-5-5-4` gives a face for each roll.

A table has a row for each roll but the last, which lists the faces that are banked. `table-6-1_4x0.5_5to6` banks a 6 on
the first roll. On the second it banks a 1, a 5 or a 6, and a 4 half the time.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ..core import tables
from ..core.arrays import Floats
from ..core.fields import Field
from ..core.messages import listed, say, say_as
from ..core.strategies import EQUILIBRIUM, Character, table_character
from . import duel
from .bank_rule import BankRule, BankTable, Faces, Threshold, solve_cash

CASH_RULE = "cash-rule"
GRABBER = "bank-1"
SIX_CHASER = "bank-6"
TOLL_KEEPER = "bank-15"

_NAMED_RULES = {
    GRABBER: (say("Nab"), "headband"),
    SIX_CHASER: (say("Maxine"), "mohawk"),
    TOLL_KEEPER: (say("Tolly"), "pirate"),
}
_DIAL = (say("Dial"), "robot")


def strategy_name(faces: Sequence[int]) -> str:
    """The canonical name of the rule that banks from these faces."""
    return "bank-" + "-".join(map(str, faces if len(set(faces)) > 1 else faces[:1] or [1]))


def table_name(table: BankTable) -> str:
    """The canonical name of a table that is at its `simplest`."""
    if rows := [banked.spans for banked in table if isinstance(banked, Faces)]:
        return tables.write_table(rows)
    return strategy_name([banked.face for banked in table if isinstance(banked, Threshold)])


def simplest(chances: Sequence[Floats]) -> BankTable:
    """From the chance of banking each face on each roll, to a plain bank rule if it is one, and else to its spans."""
    rows = [tables.row_of(banks) for banks in chances]
    is_plain = all(len(row) == 1 and row[0].high == len(chances[0]) and row[0].weight == 1 for row in rows)
    return tuple(Threshold(int(row[0].low)) if is_plain else Faces(row) for row in rows)


@lru_cache(maxsize=128)
def table_of(strategy: str, sides: int, rolls: int, cost: float, is_duel: bool) -> BankTable | None:
    """What the strategy with this name banks, or None. Raises InputError for a name that is nearly right."""
    if not tables.is_table(strategy):
        return rule_of(strategy, sides, rolls, cost, is_duel)
    rows = tables.read_table(strategy, [_face_field(sides)] * (rolls - 1))
    return simplest([tables.weights_of(row, sides) for row in rows])


def _face_field(sides: int) -> Field:
    return Field("opponents", say("A face to bank from"), 1, sides)


@lru_cache(maxsize=512)
def rule_of(strategy: str, sides: int, rolls: int, cost: float, is_duel: bool) -> BankRule | None:
    """As `table_of`, for the strategies that are bank rules."""
    if strategy == EQUILIBRIUM and is_duel:
        return duel.equilibrium(sides, rolls)
    if strategy in (EQUILIBRIUM, CASH_RULE):
        return solve_cash(sides, rolls, cost)[0]
    family, *parts = strategy.split("-")
    if family != "bank" or not parts or len(parts) not in (1, rolls - 1):
        return None
    rule = tuple(Threshold(_face_field(sides).read(part)) for part in parts)
    return rule * (rolls - 1) if len(rule) == 1 else rule


def character(strategy: str, rule: BankTable, is_duel: bool) -> Character:
    """Who plays the strategy that has this name and this rule or table."""
    if strategy in (EQUILIBRIUM, CASH_RULE) and not is_duel:
        return Character(EQUILIBRIUM, say("Pip"), "glasses", say("Banks whatever beats rolling on."))
    if strategy == EQUILIBRIUM:
        thinks = say("Plays perfectly: no bank rule beats it more than half the time.")
        return Character(strategy, say("Pip"), "glasses", thinks)
    if strategy == CASH_RULE:
        thinks = say("Plays for the best average, and forgets that only winning counts.")
        return Character(strategy, say_as("an opponent’s name", "Cash"), "top-hat", thinks)
    name = table_name(rule)
    if tables.is_table(name):
        return table_character(name)
    faces = [banked.face for banked in rule if isinstance(banked, Threshold)]
    steps = listed([face for face, _ in groupby(faces or [1])], "and then")
    thinks = say("Does as it was told: banks from {faces}.", faces=steps)
    return Character(name, *_NAMED_RULES.get(name, _DIAL), thinks)
