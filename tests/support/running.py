"""Plays a run through its forms, knowing only what the page says: `data-setup` and `data-position`."""

import json

from engine.core.setup import Setup
from tests.support.web import Visitor


def ranked_actions(setup_key, position):
    """From the worst to the best."""
    setup = Setup.from_key(setup_key)
    values = setup.analysis.values(setup.game.view_at(json.loads(position), setup.seat))
    return sorted(values, key=values.get)


class Runner(Visitor):
    @property
    def lives(self):
        return int(self.page.attributes("data-lives")[0])

    @property
    def ending(self):
        return next(iter(self.page.attributes("data-ending")), None)

    @property
    def decision(self):
        """The setup's key and the position, or nothing if no move is due."""
        return (*self.page.attributes("data-setup"), *self.page.attributes("data-position"))

    def step(self, well=True, **options):
        """The best or the worst move if one is due, and otherwise the first form as it is."""
        if not self.decision:
            return self.submit(**options)
        return self.submit(action=ranked_actions(*self.decision)[-1 if well else 0], **options)

    def play_out(self, well=True, **options):
        """Every page up to the ending."""
        pages = []
        while not self.ending:
            pages.append(self.step(well, **options))
        return pages

    def lose_a_life(self):
        lives = self.lives
        while self.lives == lives:
            self.step(well=False)
        return self.page

    def give_up(self):
        return self.press("give_up", "1")
