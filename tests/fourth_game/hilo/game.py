"""The game as the product offers it. Its teaching is all by default."""

from dataclasses import dataclass

from engine.assembly import Game

from .solved import SolvedHiLo


@dataclass(frozen=True)
class HiLo(SolvedHiLo, Game):
    pass
