"""What a record holds, in a few counts by which its player can recognise it."""

from sqlalchemy import Connection

from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.drill_state import Form
from server.drill.records import all_drills
from server.learn.place import read_place
from server.storage.decisions import score_of
from server.storage.owners import open_round_count


def holdings(connection: Connection, player_id: str) -> dict[str, int]:
    """Each count over all games, by its label."""
    kinds = GAMES.values()
    return {
        say("Scored decisions"): sum(score_of(connection, player_id, kind.key).decisions for kind in kinds),
        say("Lesson steps"): sum(len(read_place(connection, player_id, kind).done) for kind in kinds),
        say("Tests"): sum(
            len(drill.marks) for kind in kinds for drill in all_drills(connection, player_id, kind, Form.TEST)
        ),
        say("Rounds in play"): open_round_count(connection, player_id),
    }
