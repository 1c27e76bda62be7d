"""Finds an equilibrium of the pot game in which every seat follows the same policy."""

from .driver import MAX_PLAYERS, MAX_TARGET, Attempt, solve_by_logit, solve_table

__all__ = ["MAX_PLAYERS", "MAX_TARGET", "Attempt", "solve_by_logit", "solve_table"]
