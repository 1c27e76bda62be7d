"""Bank or roll on, for one player, with a page for each decision and no coach."""

import random

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models


class C(BaseConstants):
    NAME_IN_URL = "dice"
    PLAYERS_PER_GROUP = None
    NUM_ROUNDS = 60


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    roll = models.IntegerField()
    face = models.IntegerField()
    action = models.StringField(choices=["bank", "roll"])


class Decide(Page):
    form_model = "player"
    form_fields = ("action",)

    @staticmethod
    def vars_for_template(player):
        if player.field_maybe_none("face") is None:
            player.roll, player.face = player.participant.vars.get("roll", 1), random.randint(1, 6)
        return {"left": 6 - player.roll}

    @staticmethod
    def before_next_page(player, timeout_happened):
        goes_on = player.action == "roll" and player.roll < 5
        player.participant.vars["roll"] = player.roll + 1 if goes_on else 1
        if not goes_on:
            player.payoff = player.face if player.action == "bank" else random.randint(1, 6)


page_sequence = [Decide]
