"""The coach answers no questions about a game while a student's teacher is holding its answers back."""

import time

from engine.core.messages import say
from server.classroom.activities import RUNNERS
from server.storage.activities import Activity, Phase, activities_attended
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.security import device_id

LESSON_SECONDS = 3600  # An activity that was left open does not silence the coach for good.


def refuse_while_held(game: str) -> None:
    with database().read() as connection:
        attended = activities_attended(connection, device_id(), since=time.time() - LESSON_SECONDS)
    if any(_holds_answers(activity, game) for activity in attended):
        advice = say("Your class is working on this game now. Ask again once your teacher has revealed the answers.")
        raise RefusalError(403, say("Not just yet"), advice)


def _holds_answers(activity: Activity, game: str) -> bool:
    if activity.phase in (Phase.REVEALED, Phase.ENDED) or not activity.has_game:
        return False
    return activity.setup.game.key == game and RUNNERS[activity.type].holds_answers(activity)
