"""A payoff matrix as the page lays it out, with or without its marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.analysis.matrix import Dominance, PayoffMatrix
from engine.analysis.matrix_words import LETTERS, digits, figures
from engine.analysis.mix import Mix
from engine.core.messages import say, sentences


@dataclass(frozen=True)
class Heading:
    letter: str
    name: str
    dominated: str


@dataclass(frozen=True)
class Cell:
    own: str
    rival: str
    own_best: bool
    rival_best: bool
    equilibrium: bool


@dataclass(frozen=True)
class Sheet:
    """A game for one has no `columns`. `mix_worths` has the worth of the reader's mix against each column."""

    caption: str
    columns: Sequence[Heading]
    rows: Sequence[tuple[Heading, Sequence[Cell]]]
    mix_text: str
    mix_worths: Sequence[str]
    shows_rival: bool

    @staticmethod
    def of(matrix: PayoffMatrix, mix: Mix | None, marked: bool) -> "Sheet":
        own, rival = figures(matrix)
        game = matrix.game

        def heading(index: int, dominated: Mapping[int, Dominance]) -> Heading:
            dominance = dominated.get(index) if marked and game.contested else None
            return Heading(LETTERS[index], game.name_strategy(matrix.strategies[index]), _label(dominance))

        def cell(row: int, column: int) -> Cell:
            return Cell(
                own[row][column],
                rival[row][column] if rival else "",
                own_best=marked and row in matrix.best_rows(column),
                rival_best=marked and column in matrix.best_columns(row),
                equilibrium=marked and (row, column) in matrix.equilibria,
            )

        return Sheet(
            _caption(matrix),
            [heading(column, matrix.dominated_columns) for column in matrix.columns if game.contested],
            [
                (heading(row, matrix.dominated_rows), [cell(row, column) for column in matrix.columns])
                for row in matrix.rows
            ],
            mix.text if mix else "",
            [_mix_worth(matrix, mix, column) for column in matrix.columns] if mix else (),
            shows_rival=bool(rival),
        )


def _label(dominance: Dominance | None) -> str:
    if dominance is None:
        return ""
    return say("dominated") if dominance.strict else say("weakly dominated")


def _mix_worth(matrix: PayoffMatrix, mix: Mix, column: int) -> str:
    worths = dict(zip(matrix.strategies, matrix.own[:, column].tolist(), strict=True))
    return matrix.game.scale.show(mix.average(worths.__getitem__), digits(matrix))


def _caption(matrix: PayoffMatrix) -> str:
    game = matrix.game
    if not game.contested:
        return say("You play alone, so each strategy has just one worth.")
    return sentences(
        say("You are {name}.", name=game.seat_names[matrix.seat]) if game.seat_names else "",
        say("You pick a row, and your rival picks a column. Your worth is above, and your rival’s is below.")
        if game.seats == 2
        else say("You pick a row, and all your rivals play the column. Each cell shows your worth."),
    )
