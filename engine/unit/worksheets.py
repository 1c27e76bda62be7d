"""Each lesson's worksheet, by its plan's key."""

from collections.abc import Callable, Mapping

from .sheets import backward_induction, cooperation, fair_price, large_numbers, mixed_strategies, payoff_matrix
from .worksheet import Numbers, Worksheet

WORKSHEETS: Mapping[str, Callable[[Numbers], Worksheet]] = {
    "fair-price": fair_price.worksheet,
    "large-numbers": large_numbers.worksheet,
    "backward-induction": backward_induction.worksheet,
    "payoff-matrix": payoff_matrix.worksheet,
    "mixed-strategies": mixed_strategies.worksheet,
    "cooperation": cooperation.worksheet,
}
