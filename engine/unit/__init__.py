"""A ready unit of six lessons in probability and game theory, by key and in teaching order."""

from collections.abc import Callable, Mapping

from ..teaching.plans import LessonPlan
from .plans import backward_induction, cooperation, fair_price, large_numbers, mixed_strategies, payoff_matrix

UNIT: Mapping[str, Callable[[], LessonPlan]] = {
    "fair-price": fair_price.plan,
    "large-numbers": large_numbers.plan,
    "backward-induction": backward_induction.plan,
    "payoff-matrix": payoff_matrix.plan,
    "mixed-strategies": mixed_strategies.plan,
    "cooperation": cooperation.plan,
}
