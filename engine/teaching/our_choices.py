"""What a class chose, with nothing of what was best. Only positions and actions are read, and no solver is asked."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..core.chart import Axis, Chart, Grid, Series, SeriesKind, Tone, Unit
from ..core.fields import Field, FieldKind
from ..core.figures import percent
from ..core.messages import say
from ..core.positions import Position
from ..core.rules import Action, AnyRules

Choice = tuple[Position, Action]
BANDS = 10
MOST_ROWS = 6
MOST_COLUMNS = 6
MOST_DOTS = 200
_LINES = (Tone.MAIN, Tone.YOU, Tone.SECOND, Tone.MUTED)


def picture_of(game: AnyRules, choices: Sequence[Choice]) -> Chart | Grid | None:
    """Actions that are amounts are plotted. Otherwise it shows how often the first action was taken."""
    if not choices:
        return None
    *stages, held = game.position_fields()
    if all(action.isdecimal() for _, action in choices):
        return _amounts(held, choices)
    action = game.actions(game.view_at(choices[0][0], 0))[0]
    title = say("How often we chose to {action}", action=game.name_actions([action]))
    taken: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for position, chosen in sorted(choices, key=lambda choice: [choice[0][field.name] for field in stages]):
        stage = _named(stages[0], int(position[stages[0].name])) if stages else ""
        taken[stage].append((position[held.name], chosen == action))
    return _lines(title, held, taken) if held.kind == FieldKind.CHANCE else _grid(title, held, taken)


def _amounts(held: Field, choices: Sequence[Choice]) -> Chart:
    counts = Counter((position[held.name], int(action)) for position, action in choices)
    common = sorted(counts, key=lambda spot: (-counts[spot], spot))[:MOST_DOTS]
    series = (
        Series(say("Once"), SeriesKind.DOTS, [spot for spot in common if counts[spot] == 1]),
        Series(say("More than once"), SeriesKind.MARKER, [spot for spot in common if counts[spot] > 1]),
    )
    axes = Axis(held.label, 0, held.high, Unit.WHOLE), Axis(say("Our choice"), 0, held.high, Unit.WHOLE)
    return Chart(say("Our choices"), say("What pattern do you see?"), *axes, series)


def _lines(title: str, held: Field, taken: dict[str, list[tuple[float, bool]]]) -> Chart:
    series = []
    for (stage, made), tone in zip(taken.items(), _LINES, strict=False):
        shares = _shares([(min(int(value * BANDS), BANDS - 1), took) for value, took in made])
        points = [((band + 0.5) / BANDS, share) for band, share in shares.items()]
        series += [
            Series(stage if len(taken) > 1 else "", SeriesKind.LINE, points, tone),
            Series("", SeriesKind.DOTS, points, tone),
        ]
    axes = Axis(held.label, 0, 1), Axis(say("How often"), 0, 1, Unit.PERCENT)
    return Chart(title, say("Each dot pools nearby numbers."), *axes, series)


def _grid(title: str, held: Field, taken: dict[str, list[tuple[float, bool]]]) -> Grid:
    values = range(int(held.low), int(held.high) + 1)
    width = -(-len(values) // MOST_COLUMNS)
    bands = [values[start : start + width] for start in range(0, len(values), width)]
    rows = []
    for stage, made in list(taken.items())[:MOST_ROWS]:
        shares = _shares([(int(value - held.low) // width, took) for value, took in made])
        rows.append([stage, *(percent(shares[band]) if band in shares else "–" for band in range(len(bands)))])
    headings = [str(band[0]) if len(band) == 1 else f"{band[0]}–{band[-1]}" for band in bands]
    return Grid(title, [held.label, *headings], rows)


def _shares(made: Sequence[tuple[int, bool]]) -> dict[int, float]:
    seen = Counter(band for band, _ in made)
    took = Counter(band for band, taken in made if taken)
    return {band: took[band] / seen[band] for band in sorted(seen)}


def _named(field: Field, value: int) -> str:
    return say("{label}: {value}", label=field.label, value=value)
