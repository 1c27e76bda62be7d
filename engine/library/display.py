"""How a result shows itself: as aligned text in a terminal, and as a Markdown table in a notebook."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ..core.chart import Grid

_MARKUP = re.compile(r"(\$[\d,.]*\d)|[\\`*_|<\[$]")


class Report(ABC):
    """A title, a table and a few closing lines."""

    @abstractmethod
    def grid(self) -> Grid:
        """The title and the table. It may have no rows."""

    def notes(self) -> Sequence[str]:
        return ()

    def as_text(self, show: Callable[[str], str] = str) -> str:
        """`show` puts each message into a language."""
        grid = self.grid()
        rows = [[show(cell) for cell in row] for row in (grid.columns, *grid.rows)]
        parts = (show(grid.title), _aligned(rows) if grid.rows else "", "\n".join(map(show, self.notes())))
        return "\n\n".join(filter(None, parts))

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_markdown_(self) -> str:
        """Jupyter calls this."""
        grid = self.grid()
        rows = (grid.columns, ["---"] * len(grid.columns), *grid.rows)
        table = "\n".join(f"| {' | '.join(map(_literal, row))} |" for row in rows) if grid.rows else ""
        title = f"**{_literal(grid.title)}**" if grid.title else ""
        return "\n\n".join(filter(None, (title, table, *map(_literal, self.notes()))))


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _literal(text: str) -> str:
    """Text that Markdown leaves alone. Money is set as code, as a notebook reads two dollar signs as a formula."""
    return _MARKUP.sub(lambda found: f"`{found[0]}`" if found[1] else f"\\{found[0]}", " ".join(text.split()))
