"""`build-book`."""

import os
from pathlib import Path

import click

from engine.pot import book


@click.command("build-book")
@click.option("--workers", type=click.IntRange(1, 64), help="Solver processes. Default: one for each core.")
@click.option("--fresh", is_flag=True, help="Start again, ignoring the tables that an unfinished build saved.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default=book.PATH,
    help="Where to write the book. Default: over the one that the game reads.",
)
def build_book(workers: int | None, fresh: bool, output: Path) -> None:
    """Solve every playable pot table. A build that was stopped resumes."""
    if output.is_dir():  # An empty path gets past click's own check.
        raise click.BadParameter("Give the name of a file, such as book.jsonl.", param_hint="--output")
    # Tables vary a hundredfold in difficulty, so an estimate of the time left would only mislead.
    bar = click.progressbar(length=len(book.TABLES), label="Solving pot tables", show_pos=True, show_eta=False)
    try:
        with bar:
            book.build(
                output, workers or os.cpu_count() or 1, lambda done, _: bar.update(done - bar.pos), fresh, book.TABLES
            )
    except KeyboardInterrupt:
        click.echo(
            f"Stopped with {bar.pos} of {len(book.TABLES)} tables saved. The book is unchanged. "
            f"Run the command again{', without --fresh,' if fresh else ''} to resume.",
            err=True,
        )
        raise click.exceptions.Exit(130) from None
    except book.BuildError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {output}: {error.strerror or error}. Choose another place with --output."
        ) from error
    click.echo(f"Wrote {len(book.TABLES)} certified tables to {output}.")
