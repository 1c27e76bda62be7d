"""A payoff matrix for reading: its figures, and a plain sentence for each thing that it shows."""

from collections.abc import Iterable, Sequence

from ..core.arrays import Floats
from ..core.figures import percent
from ..core.messages import Figure, listed, say, sentences
from .matrix import MixedEquilibrium, PayoffMatrix

LETTERS = tuple(map(Figure, "ABCDE"))
"""What the strategies are called, in order."""

Figures = list[list[str]]


def digits(matrix: PayoffMatrix) -> int:
    """Enough that no two worths which a player compares look equal, unless they are."""
    compared = [*matrix.own.T, *(() if matrix.rival is None else matrix.rival)]
    return max(matrix.game.scale.digits_for(worths.tolist()) for worths in compared)


def figures(matrix: PayoffMatrix) -> tuple[Figures, Figures]:
    """Your worths and a lone rival's, each as [row][column]. Worths that tie look the same."""
    places = digits(matrix)

    def shown(payoffs: Floats) -> Figures:
        evened = [[payoffs[abs(payoffs - worth) <= matrix.tie].max() for worth in row] for row in payoffs]
        return [[matrix.game.scale.show(float(worth), places) for worth in row] for row in evened]

    return shown(matrix.own), [] if matrix.rival is None else shown(matrix.rival)


def findings(matrix: PayoffMatrix) -> dict[str, list[str]]:
    """The sentences, under their headings."""
    if not matrix.game.contested:
        return {say("The best choice"): [_best_alone(matrix)]}
    return {
        say("Nash equilibrium"): _equilibria(matrix),
        say("Best replies"): _best_replies(matrix),
        say("Dominance"): _dominance(matrix) or [say("No row is dominated.")],
    }


def _letters(indices: Iterable[int]) -> str:
    return listed([LETTERS[index] for index in indices], "or")


def _best_alone(matrix: PayoffMatrix) -> str:
    best = matrix.best_rows(0)
    gain = matrix.outside_gain(best[0], 0)
    return sentences(
        say("With no rival to think about, take the highest average: {rows}.", rows=_letters(best)),
        say("A strategy that is not listed gains {amount} more.", amount=matrix.game.scale.amount(gain))
        if gain > matrix.tie
        else say("Nothing does better."),
    )


def _best_replies(matrix: PayoffMatrix) -> list[str]:
    own: list[str] = [
        say("Against column {column}, your best reply is {rows}.", column=LETTERS[column], rows=_letters(best))
        for column in matrix.columns
        if (best := matrix.best_rows(column))
    ]
    if _is_mirrored(matrix):
        return [*own, say("The seats are alike, so the same goes for your rival.")]
    return own + [
        say("Against row {row}, your rival’s best reply is {columns}.", row=LETTERS[row], columns=_letters(best))
        for row in matrix.rows
        if (best := matrix.best_columns(row))
    ]


def _is_mirrored(matrix: PayoffMatrix) -> bool:
    return matrix.rival is not None and bool(abs(matrix.own - matrix.rival.T).max() <= matrix.tie)


def _dominance(matrix: PayoffMatrix) -> list[str]:
    found: list[str] = []
    for row in matrix.rows:
        if len(matrix.dominated_rows) == len(matrix.rows) - 1 and row not in matrix.dominated_rows:
            found.append(say("Row {row} is dominant: it is a best reply in every column.", row=LETTERS[row]))
    for row, dominance in matrix.dominated_rows.items():
        names = {"row": LETTERS[row], "better": LETTERS[dominance.by]}
        found.append(
            say("Row {row} is strictly dominated: {better} does better in every column.", **names)
            if dominance.strict
            else say("Row {row} is weakly dominated: {better} never does worse, and sometimes does better.", **names)
        )
    for column, dominance in matrix.dominated_columns.items():
        names = {"column": LETTERS[column], "better": LETTERS[dominance.by]}
        found.append(
            say("Column {column} is strictly dominated: {better} gives your rival more in every row.", **names)
            if dominance.strict
            else say(
                "Column {column} is weakly dominated: {better} never gives your rival less, and sometimes more.",
                **names,
            )
        )
    return found


def _equilibria(matrix: PayoffMatrix) -> list[str]:
    if matrix.equilibria:
        return [_pure(matrix, row, column) for row, column in matrix.equilibria]
    none = say("No cell is an equilibrium: in each, someone gains by switching alone.")
    if matrix.mixed:
        return [none, *_mixed(matrix, matrix.mixed)]
    if matrix.by_seat:
        return [none, *_by_seat(matrix, matrix.by_seat)]
    return [none, say("No mixed equilibrium was found. Try fewer strategies or fewer players.")]


def _by_seat(matrix: PayoffMatrix, mixes: Sequence[Floats]) -> list[str]:
    names = matrix.game.seat_names or [say("Player {number}", number=seat + 1) for seat in range(len(mixes))]
    plays = (
        say("{name} plays {rules}.", name=name, rules=_chances(mix.tolist()))
        for name, mix in zip(names, mixes, strict=False)
    )
    return [
        sentences(say("There is one in which players mix, or rivals differ."), *plays),
        sentences(say("Every switch has been checked there, and nobody gains."), _outside(matrix, None)),
    ]


def _pure(matrix: PayoffMatrix, row: int, column: int) -> str:
    found = say(
        "Row {row} with column {column} is an equilibrium of this matrix: nobody gains by switching alone.",
        row=LETTERS[row],
        column=LETTERS[column],
    )
    return sentences(found, _outside(matrix, matrix.outside_gain(row, column)))


def _mixed(matrix: PayoffMatrix, mixed: MixedEquilibrium) -> list[str]:
    own = _chances(mixed.rows)
    rival = _chances(mixed.columns)
    draws = (
        say("In the mixed equilibrium, each player draws a rule before the round: {own}.", own=own)
        if own == rival
        else say("In the mixed equilibrium, you draw {own}, and your rival draws {rival}.", own=own, rival=rival)
    )
    checked = say(
        "That is worth {worth} to you, and each row and column has been checked: none does better.",
        worth=matrix.game.scale.show(mixed.worth, digits(matrix)),
    )
    return [draws, sentences(checked, _outside(matrix, mixed.outside_gain))]


def _chances(chances: Sequence[float]) -> str:
    used = {letter: chance for letter, chance in zip(LETTERS, chances, strict=False) if chance > 1e-9}
    if len(used) == 1:
        return next(iter(used))
    return listed([say("{rule} ({chance})", rule=rule, chance=percent(used[rule], 1)) for rule in used], "or")


def _outside(matrix: PayoffMatrix, gain: float | None) -> str:
    """What holds among a few strategies need not hold in the whole game."""
    if gain is None:
        return say("Strategies that are not listed have not been checked.")
    if gain <= matrix.tie:
        return say("It holds in the whole game too: no strategy at all does better.")
    return say(
        "It does not hold in the whole game, where a strategy that is not listed gains {amount}.",
        amount=matrix.game.scale.amount(gain),
    )
