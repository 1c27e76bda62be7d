"""`build-book`."""

import os
from pathlib import Path

import click

from engine.core.messages import say, say_count, sentences
from engine.pot import book
from server.cli.output import echo
from server.web.languages import shown


@click.command("build-book", help=say("Solve every playable pot table. A build that was stopped resumes."))
@click.option("--workers", type=click.IntRange(1, 64), help=say("Solver processes. Default: one for each core."))
@click.option("--fresh", is_flag=True, help=say("Start again, ignoring the tables that an unfinished build saved."))
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default=book.PATH,
    help=say("Where to write the book. Default: over the one that the game reads."),
)
def build_book(workers: int | None, fresh: bool, output: Path) -> None:
    if output.is_dir():  # An empty path gets past click's own check.
        raise click.BadParameter(say("Give the name of a file, such as book.jsonl."), param_hint="--output")
    # Tables vary a hundredfold in difficulty, so an estimate of the time left would only mislead.
    label = shown(say("Solving pot tables"))
    bar = click.progressbar(length=len(book.TABLES), label=label, show_pos=True, show_eta=False)
    try:
        with bar:
            book.build(
                output, workers or os.cpu_count() or 1, lambda done, _: bar.update(done - bar.pos), fresh, book.TABLES
            )
    except KeyboardInterrupt:
        echo(_stopped(bar.pos, fresh), err=True)
        raise click.exceptions.Exit(130) from None
    except book.BuildError as error:
        raise click.ClickException(error.args[0]) from error
    except OSError as error:
        raise click.ClickException(
            say(
                "Cannot write {file}: {cause}. Choose another place with --output.",
                file=output,
                cause=error.strerror or error,
            )
        ) from error
    echo(
        say_count(
            "Wrote {count} certified table to {file}.",
            "Wrote {count} certified tables to {file}.",
            len(book.TABLES),
            file=output,
        )
    )


def _stopped(saved: int, fresh: bool) -> str:
    return sentences(
        say_count(
            "Stopped with {saved} of {count} table saved.",
            "Stopped with {saved} of {count} tables saved.",
            len(book.TABLES),
            saved=saved,
        ),
        say("The book is unchanged."),
        say("Run the command again, without --fresh, to resume.") if fresh else say("Run the command again to resume."),
    )
