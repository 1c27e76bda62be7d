"""What makes the pot's drills learnable: small tables first, and only bets that counting the lap tells apart."""

from collections.abc import Sequence

from ...core.positions import Position
from ...core.rules import Action, AnyRules
from ...core.scale import TIE
from ...core.setup import Setup
from ...teaching.tutor import Tutor
from ..analysis import PotAnalysis

LEAST_FULL_TARGET = 30  # Below this, a table is small enough to work right through.


class PotDrilling(Tutor):
    ladder = ({"target": "10", "start": "4", "opponents": "all-but-one"}, {"target": "20"}, {"target": "40"})

    def stretches(self, game: AnyRules) -> bool:
        return game.rules["target"] >= LEAST_FULL_TARGET and super().stretches(game)

    def refutable(
        self, setup: Setup, position: Position, best: Sequence[Action], wrong: Sequence[Action]
    ) -> Sequence[Action]:
        pot = int(position["pot"])
        if str(pot) in best:
            return ()  # The lesson says never to bet it all.
        laps = setup.analysis_as(PotAnalysis).laps
        bar = max(laps.of(pot, int(bet)).score for bet in best) + TIE
        refuted = [bet for bet in wrong if int(bet) < pot and laps.of(pot, int(bet)).score > bar]
        # Without all but one on offer, those who like it would take all-in instead, and be blamed for that.
        all_but_one = str(pot - 1)
        on_offer = all_but_one in refuted or tuple(best) == (all_but_one,)
        return [*refuted, str(pot)] if on_offer and str(pot) in wrong else refuted
