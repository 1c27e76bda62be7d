"""What a plan only puts on the projector: a note, or a view of the lab. The phones have nothing to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import current_app, request
from sqlalchemy import Connection
from werkzeug.exceptions import HTTPException

from engine.core.fields import InputError
from engine.core.messages import say, unpack
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.plan_text import read_words
from engine.teaching.plans import ActivityType
from engine.teaching.protocol import Teaching
from server.classroom.activities.runner import Board, Command, Form, Part, Participant, Runner, Status
from server.classroom.audience import Audience
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom

LONGEST_ADDRESS = 4000
NOT_THE_LAB = say("That is no view of the lab. Open one in a game's Lab tab, and copy its address.")


@dataclass(frozen=True)
class LabView:
    """`page` is what follows /lab/GAME/ in its address. It names no host, so it works on any server."""

    game: str
    page: str
    query: Mapping[str, str]

    @staticmethod
    def read(address: str) -> "LabView":
        """From an address as a browser shows it. Raises InputError."""
        try:
            parts = urlsplit(read_words("address", address, LONGEST_ADDRESS))
        except ValueError:
            raise InputError("address", NOT_THE_LAB) from None
        game, _, page = parts.path.rpartition("/lab/")[2].partition("/")
        query = {read_words("address", name): read_words("address", text) for name, text in parse_qsl(parts.query)}
        if "/lab/" not in parts.path:
            raise InputError("address", NOT_THE_LAB)
        return LabView(game, page, query).checked()

    @property
    def path(self) -> str:
        return f"/lab/{self.game}/{self.page}".removesuffix("/")

    @property
    def address(self) -> str:
        return f"{self.path}?{urlencode(self.query, safe=',')}".removesuffix("?")

    def checked(self) -> "LabView":
        """Raises InputError unless it is one of our pages, with rules that can be played."""
        try:
            _, parts = current_app.url_map.bind("").match(self.path)
        except HTTPException:
            raise InputError("address", NOT_THE_LAB) from None
        if self.game not in GAMES or "download" in self.query:
            raise InputError("address", NOT_THE_LAB)
        exhibits = Setup.read(GAMES[self.game], self.query).game_as(Teaching).lab().exhibits()
        if "key" in parts and self.page not in [shown.key for shown in exhibits]:
            raise InputError("address", NOT_THE_LAB)
        return self


@dataclass(frozen=True, kw_only=True)
class ShownBoard(Board):
    """Only a lab view has a `url`."""

    words: str
    url: str
    on_show: bool


@dataclass(frozen=True, kw_only=True)
class ShownPart(Part):
    words: str


class Note(Runner):
    """Its options are a `title` and `words`, both packed. A lab view has an `address` too."""

    activity_type = ActivityType.NOTE
    title = say("Note")
    blurb = say("A few words on the projector.")
    template = "shown"
    not_begun = Status(say("watching"), stuck=False)
    has_opponents = False
    has_answers = False

    def heading(self, activity: Activity) -> str:
        title: str = unpack(activity.options["title"])
        return title

    def commands(self, activity: Activity) -> list[Command]:
        return [Command.REOPEN if activity.phase == Phase.ENDED else Command.END]

    def label(self, activity: Activity, command: Command) -> str:
        return say("Take it down") if command == Command.END else say("Show again")

    def holds_answers(self, activity: Activity) -> bool:
        return False

    def take_part(self, participant: Participant, form: Form | None) -> ShownPart:
        return ShownPart(words=unpack(participant.activity.options["words"]))

    def recap(self, participant: Participant) -> None:
        return None

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        return ""

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        return {}

    def board(self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience) -> ShownBoard:
        address = activity.options.get("address", "")
        return ShownBoard(
            audience=audience,
            words=unpack(activity.options["words"]),
            url=address and request.script_root + address,
            on_show=activity.phase != Phase.ENDED,
        )


class Lab(Note):
    activity_type = ActivityType.LAB
    title = say("Lab view")
    blurb = say("A page of the lab, on the projector.")
