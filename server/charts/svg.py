"""Draws a Chart as SVG. Colours are attributes, so a download stands alone; on a page the stylesheet overrides them."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from markupsafe import Markup, escape

from engine.core.chart import Axis, Chart, Series, SeriesKind, Tone
from engine.core.language import ENGLISH, Language
from engine.core.messages import Writer
from server.charts.axes import placer, ticks
from server.charts.lettering import shortened, text_width

WIDTH = 400
PLOT_HEIGHT = 160
RIGHT = 386
FOOT = 42
LEGEND_ROW = 19
MARGIN = 4
SWATCH = 23
HEADING = 26  # Room for the title, which on a page is the caption.
_COLOURS = {
    Tone.MAIN: "#4338ca",
    Tone.SECOND: "#0e7490",
    Tone.YOU: "#c2410c",
    Tone.BEST: "#15803d",
    Tone.BAD: "#be123c",
    Tone.MUTED: "#8a8aa0",
}
Place = Callable[[float], float]


def draw(chart: Chart, standalone: bool = False, footnote: str = "", language: Language = ENGLISH) -> Markup:
    """The chart as an `<svg>` element. A `standalone` one is a file of its own, and so shows its title."""
    chart = chart.framed()
    write = Writer(language).write
    title = escape(write(chart.title))
    summary = escape(write(chart.summary))
    legend, top = _legend(
        tuple((write(series.name), series.kind, series.tone) for series in chart.series if series.name)
    )
    frame, across, up = _frame(chart.x, chart.y, top, language)
    body = "".join(_series(series, chart, across, up) for series in chart.series if series.points)
    height = top + PLOT_HEIGHT + FOOT
    if footnote:
        height += LEGEND_ROW
        legend += f'<text x="4" y="{height - 6}" font-size="11">{escape(write(footnote))}</text>'
    backdrop = ""
    heading = HEADING * standalone
    if standalone:
        words = f"<title>{title}</title><desc>{summary}</desc>"
        backdrop = (
            f'{words}<rect y="-{heading}" width="{WIDTH}" height="{height + heading}" fill="#fff"/>'
            f'<text x="4" y="-8" font-size="15" font-weight="bold">{title}</text>'
        )
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 {-heading} {WIDTH} {height + heading}" '
        'role="img" '
        f'aria-label="{title} {summary}" font-family="sans-serif" font-size="13" '
        f'fill="#45445a">{backdrop}{frame}{body}{legend}</svg>'
    )


@lru_cache(maxsize=256)
def _frame(x: Axis, y: Axis, top: int, language: Language) -> tuple[str, Place, Place]:
    write = Writer(language).write
    x_ticks, y_ticks = ([(value, write(label)) for value, label in ticks(axis)] for axis in (x, y))
    left = round(25 + max((text_width(label) for _, label in y_ticks), default=0))
    bottom = top + PLOT_HEIGHT
    right = _right_edge(x, x_ticks, left)
    across = placer(x, left, right)
    up = placer(y, bottom, top)
    grid = "".join(f"M{left} {up(value):.1f}H{right}" for value, _ in y_ticks)
    marks = "".join(f"M{across(value):.1f} {bottom}v4" for value, _ in x_ticks)
    y_labels = "".join(f'<text x="{left - 6}" y="{up(value) + 4:.1f}">{escape(text)}</text>' for value, text in y_ticks)
    x_labels = "".join(
        f'<text x="{across(value):.1f}" y="{bottom + 18}">{escape(text)}</text>' for value, text in x_ticks
    )
    frame = (
        f'<path class="grid" d="{grid}" stroke="#e2e0ea"/>'
        f'<path class="axis" d="M{left} {top}V{bottom}H{right}{marks}" fill="none" stroke="#8a8aa0"/>'
        f'<g text-anchor="end">{y_labels}</g><g text-anchor="middle">{x_labels}'
        f'<text x="{(left + right) // 2}" y="{bottom + 36}">{escape(write(x.label))}</text>'
        f'<text transform="translate(13 {top + PLOT_HEIGHT // 2}) rotate(-90)">{escape(write(y.label))}</text></g>'
    )
    return frame, across, up


def _right_edge(axis: Axis, labelled: Sequence[tuple[float, str]], left: int) -> int:
    """Where the plot ends, so that no label runs off the drawing."""
    share = placer(axis, 0, 1)
    limits = [
        left + (WIDTH - left - text_width(label) / 2) / share(value) for value, label in labelled if share(value) > 0
    ]
    return int(min([RIGHT, *limits]))


@lru_cache(maxsize=256)
def _legend(entries: tuple[tuple[str, SeriesKind, Tone], ...]) -> tuple[str, int]:
    """The legend, wrapped into rows, and the height at which the plot can begin."""
    parts: list[str] = []
    x: float = MARGIN
    y = 11
    for whole_name, kind, tone in entries:
        name = shortened(whole_name, WIDTH - MARGIN - SWATCH)
        width = SWATCH + text_width(name)
        if x + width > WIDTH and parts:
            x = MARGIN
            y += LEGEND_ROW
        if kind in (SeriesKind.BARS, SeriesKind.BAND):
            swatch = f"M{x + 4:.0f} {y - 6}h12v12h-12z"
        else:
            swatch = f"M{x:.0f} {y}h18" if kind in (SeriesKind.LINE, SeriesKind.DASHED) else f"M{x + 10:.0f} {y}h0"
        parts.append(f'{_path(swatch, kind, tone)}<text x="{x + SWATCH:.0f}" y="{y + 4}">{escape(name)}</text>')
        x += width + MARGIN
    return "".join(parts), y + 21 if parts else 12


def _series(series: Series, chart: Chart, across: Place, up: Place) -> str:
    if series.kind == SeriesKind.BARS:
        half = _bar_width(chart, across) / 2
        floor = f"{up(0):.1f}"
        outline = "".join(
            f"M{across(x) - half:.1f} {floor}V{up(y):.1f}h{2 * half:.1f}V{floor}z" for x, y in series.points
        )
        return _path(outline, series.kind, series.tone)
    spots = [f"{across(x):.1f} {up(y):.1f}" for x, y in series.points]
    if series.kind in (SeriesKind.DOTS, SeriesKind.MARKER):
        return _path("".join(f"M{spot}h0" for spot in spots), series.kind, series.tone)
    return _path("M" + " ".join(spots), series.kind, series.tone)


def _bar_width(chart: Chart, across: Place) -> float:
    """Most of the narrowest space between any two bars of the chart."""
    places: Sequence[float] = sorted(
        {x for series in chart.series if series.kind == SeriesKind.BARS for x, _ in series.points}
    )
    spacing = min((high - low for low, high in pairwise(places)), default=1)
    return min(48, 0.78 * (across(chart.x.low + spacing) - across(chart.x.low)))


def _path(outline: str, kind: SeriesKind, tone: Tone) -> str:
    if kind in (SeriesKind.BARS, SeriesKind.BAND):
        paint = f'fill="currentColor" fill-opacity="{0.8 if kind == SeriesKind.BARS else 0.2}"'
    else:
        width = {SeriesKind.DOTS: 7, SeriesKind.MARKER: 13}.get(kind, 1.5 if tone == Tone.MUTED else 2.5)
        cap = "square" if tone == Tone.BEST else "round"  # So that "best" and "yours" differ by more than colour.
        solid = f'stroke-linecap="{cap}" stroke-linejoin="round"'
        ends = 'stroke-dasharray="6 4"' if kind == SeriesKind.DASHED else solid
        paint = f'fill="none" stroke="currentColor" stroke-width="{width}" {ends}'
    return f'<path class="{tone}" color="{_COLOURS[tone]}" d="{outline}" {paint}/>'
