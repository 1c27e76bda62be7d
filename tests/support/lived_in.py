"""A site that has been used, through its own forms: a player's whole record, and a class."""

from engine.games import GAMES
from server.classroom.activities import GAME_RUNNERS


def play_everything(player, kind):
    """Finished rounds, a hinted open one, drills and a lesson under way. Ends on the open round."""
    for _ in range(2):
        player.get(f"/learn/{kind.key}")
        player.submit(show="1")
    for form in ("practice", "streak", "test"):
        for choice in range(2):
            player.reach_decision(f"/drill/{kind.key}?drill={form}")
            player.move(choice)
    for choice in range(2):
        player.reach_decision(f"/play/{kind.key}")
        player.finish_round(choice)
    while "again" not in " ".join(player.get(f"/review/{kind.key}").attributes("href")):
        player.reach_decision(f"/play/{kind.key}")
        player.finish_round()
    player.reach_decision(f"/play/{kind.key}")
    return player.submit(hint="1")


def play_every_game(player):
    for kind in GAMES.values():
        play_everything(player, kind)
    return player


def take_part(students):
    """Each student does all that the present activity lets them."""
    before = None
    while before != (before := [student.look().text for student in students]):
        for choice, student in enumerate(students):
            if "Enter a strategy" in student.look().text:
                student.submit()
            elif student.page.forms and student.page.form().buttons:
                student.move(choice)


def start(teacher, activity, game, **fields):
    page = teacher.start(
        activity, game, **({"rounds": "2"} if GAME_RUNNERS[activity].template == "rounds" else {}), **fields
    )
    assert page.status == 200, page.text
