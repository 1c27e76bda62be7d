"""The home page. Looking at it stores nothing."""

from dataclasses import dataclass

from flask import Blueprint, render_template
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.messages import say, say_count, sentences
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.mastery import Mastery, mastery
from engine.teaching.tutor import EVIDENCE
from server.daily.diary import Diary
from server.home.unfinished import last_unfinished
from server.progress.honours import honours
from server.run.records import standing_of
from server.storage.database import database
from server.storage.decisions import recent_decisions
from server.storage.owners import has_record
from server.web.security import player_id

blueprint = Blueprint("home", __name__)


@dataclass(frozen=True)
class GameCard:
    kind: type[AnyGame]
    mastery: Mastery
    run_under_way: bool
    honours: str

    @property
    def setup(self) -> Setup:
        return Setup.read(self.kind, {})


@blueprint.get("/")
def page() -> str:
    player = player_id()
    with database().read() as connection:
        if not has_record(connection, player):
            first, *others = (kind for kind in GAMES.values() if kind.course)
            return render_template("home/newcomer.html", first=first, others=others)
        diary = Diary.read(connection, player)
        return render_template(
            "home/regular.html",
            unfinished=last_unfinished(connection, player),
            daily_words=_daily_words(diary),
            daily_done=diary.done_today,
            cards=[_card(connection, player, kind) for kind in GAMES.values()],
        )


def _card(connection: Connection, player: str, kind: type[AnyGame]) -> GameCard:
    level = mastery(kind, recent_decisions(connection, player, kind.key, EVIDENCE))
    runs = standing_of(connection, player, kind)
    return GameCard(kind, level, runs.under_way, honours(runs))


def _daily_words(diary: Diary) -> str:
    streak = say_count("Your streak is {count} day.", "Your streak is {count} days.", diary.streak)
    if diary.done_today:
        state = say("Done for today.")
    elif diary.under_way:
        state = say("You are part of the way through.")
    else:
        state = say("Five calls, the same for everyone. One try.")
    return sentences(state, streak if diary.streak else "")
