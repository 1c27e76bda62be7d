"""Oddsmith: the application factory and the command line."""

import gc

# Importing makes no garbage, and looking for some slows the launch. A spawned worker runs this file as __mp_main__.
if __name__ in ("__main__", "__mp_main__"):
    gc.disable()

import click
from click.core import ParameterSource
from flask import Flask

from engine.core.messages import say
from server.challenge import routes as challenge
from server.classroom import (
    asking,
    class_tab,
    control,
    customs,
    exports,
    joining,
    projector,
    student,
    student_record,
    teacher,
    teacher_link,
)
from server.cli import backup, book, serve, simulate, solve, strategy
from server.cli.output import PlainSpokenGroup
from server.cli.ports import DEFAULT_PORT
from server.daily import routes as daily
from server.desk import check as connection_check
from server.desk import routes as desk
from server.drill import routes as drill
from server.friends import routes as friends
from server.home import routes as home
from server.homework import student as todo
from server.homework import teacher as homework
from server.lab import demo, matrix
from server.lab import routes as lab
from server.learn import routes as learn
from server.marks import downloads, my_work
from server.marks import routes as marks
from server.plans import editor as plan_editor
from server.plans import files as plan_files
from server.plans import routes as plans
from server.play import discovery
from server.play import routes as play
from server.progress import routes as progress
from server.questions import routes as questions
from server.rehearsal import routes as rehearsal
from server.review import mistakes, replay
from server.roster import cards, merging
from server.roster import routes as roster
from server.run import routes as run
from server.runtime.about import COMMAND, VERSION
from server.runtime.logs import hide_secrets_in_logs
from server.runtime.network import is_loopback
from server.runtime.proxy import follow_proxy
from server.runtime.settings import Settings
from server.storage.database import Database
from server.storage.migrate import migrate
from server.storage.secret_key import load_secret_key
from server.unit import routes as unit
from server.web import health
from server.web.assets import serve_assets
from server.web.converters import CONVERTERS, LazyRule
from server.web.errors import handle_errors
from server.web.hosts import AnyHostFlask, refuse_unreadable_hosts
from server.web.language_choice import offer_languages
from server.web.own_computer import offer_desk
from server.web.security import protect
from server.web.templating import prepare_templates
from server.web.typesetting import typeset
from server.web.writes import guard_writes


def create_app(settings: Settings | None = None) -> Flask:
    """The whole site, on an up-to-date database. With no `settings`, they are read from the environment."""
    settings = settings or Settings.from_environment()
    database = Database(settings)
    migrate(database)
    control.delete_expired(database)
    app = AnyHostFlask(__name__, static_folder=None)
    refuse_unreadable_hosts(app)
    app.extensions.update(settings=settings, database=database)
    hide_secrets_in_logs(app)
    follow_proxy(app, settings)
    app.url_rule_class = LazyRule
    app.url_map.converters.update(CONVERTERS)
    offer_languages(app)
    prepare_templates(app)
    serve_assets(app)
    app.after_request(typeset)  # These run last to first, so this one comes before compression.
    offer_desk(app)
    protect(app, load_secret_key(database, settings))
    guard_writes(app)
    handle_errors(app)
    for area in (
        home,
        play,
        discovery,
        run,
        drill,
        daily,
        learn,
        questions,
        replay,
        mistakes,
        progress,
        lab,
        matrix,
        demo,
        teacher,
        teacher_link,
        class_tab,
        customs,
        asking,
        rehearsal,
        plans,
        plan_editor,
        plan_files,
        student_record,
        roster,
        cards,
        merging,
        exports,
        marks,
        downloads,
        my_work,
        projector,
        joining,
        student,
        homework,
        todo,
        friends,
        challenge,
        unit,
        desk,
        connection_check,
        health,
    ):
        app.register_blueprint(area.blueprint)
    return app


@click.group(
    cls=PlainSpokenGroup,
    help=say("Three games of chance and nerve, with a coach. With no command, serves them."),
    invoke_without_command=True,
    commands=[
        solve.solve,
        solve.advise,
        simulate.command,
        strategy.leaks,
        strategy.text_form,
        book.build_book,
        backup.backup,
        backup.restore,
    ],
)
@click.option("--host", default="127.0.0.1", show_default=True, help=say("The address to listen on."))
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(1, 65535))
@click.option("--no-browser", is_flag=True, help=say("Do not open the browser."))
@click.option("--lan", is_flag=True, help=say("Serve the local network too, so that phones can join a class."))
@click.option(
    "--workers", type=click.IntRange(1, 64), help=say("Server processes. By default one, or two to serve a network.")
)
@click.version_option(VERSION, message="Oddsmith %(version)s")
@click.pass_context
def main(context: click.Context, host: str, port: int, no_browser: bool, lan: bool, workers: int | None) -> None:
    if context.invoked_subcommand is None:
        address = "0.0.0.0" if lan and is_loopback(host) else host
        asked_port = None if context.get_parameter_source("port") is ParameterSource.DEFAULT else port
        serve.serve(create_app, address, asked_port, workers, browser=not no_browser, lan=lan)


if __name__ in ("__main__", "__mp_main__"):
    gc.freeze()
    gc.enable()
if __name__ == "__main__":
    main(prog_name=COMMAND)
