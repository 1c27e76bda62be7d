"""What a player does to build a record, and to carry it to another device."""

import csv

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill_state import TEST, TEST_LENGTH, Drill
from server.drill.records import read_drill
from server.storage.forwards import follow


def play(visitor, rounds, game="booth", choice=0):
    for _ in range(rounds):
        visitor.reach_decision(f"/play/{game}")
        visitor.finish_round(choice)
    return visitor.page


def learn(visitor, game, steps=None):
    """Settles the steps of those indexes, or all of them."""
    lesson = GAMES[game].lesson
    for index in steps or range(len(lesson)):
        visitor.get(f"/learn/{game}/{lesson[index].slug}")
        visitor.submit(show="1")


def take_test(visitor, game, mark):
    """Gets just that many answers right."""
    visitor.reach_decision(f"/drill/{game}?drill=test")
    test = Drill(TEST, Setup(GAMES[game].from_rules({})))
    for number in range(TEST_LENGTH):
        with visitor.client.application.extensions["database"].read() as connection:
            question = read_drill(connection, follow(connection, visitor.player_id), test).question
        right = number < mark
        visitor.submit(action=next(one for one in question.choices if right == (not question.judge(one).cost)))


def download(visitor):
    return list(csv.DictReader(visitor.get("/progress/decisions.csv").html.lstrip("\ufeff").splitlines()))


def private_link(visitor):
    return next(value for value in visitor.get("/progress").attributes("value") if "/carry/" in value)


def join(device, owner):
    device.get(private_link(owner))
    return device.press("merge", "1")


def link_to(owner, device):
    join(device, owner)
    return device
