"""The steps of the pot's lesson about the published rule: the case for it, and the bet that beats it."""

import numpy as np

from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.fields import Field
from ...core.messages import say, say_as, say_count, sentences
from ...core.scale import TIE, WINS
from ...teaching.lab import worth_axis
from ...teaching.lesson import Choice, Insight, Number, Puzzle, Reply, Stage, lab_scene
from .. import chain
from ..solved import SolvedPot
from .lab import PotLab
from .lesson_parts import against, count_lap, danger, handover_map


def two_bets(game: SolvedPot) -> Puzzle:
    """The argument for the rule, which weighs only two bets."""
    lab = PotLab(game)
    pot = lab.two_thirds
    handover = _under_the_rule(game)
    enough = game.target - pot
    left = pot - enough
    no_bonus = say("There is no bonus: {target} and {most} are the same win.", target=game.target, most=2 * pot - 1)
    laps = against(game, lab.first_try()).laps
    counts = sentences(count_lap(laps.of(pot, enough)), count_lap(laps.of(pot, pot - 1)))
    no_risk = say(
        "The chips are not yours, and losing them costs nothing in itself. What matters is what they leave behind."
    )
    options: dict[str, Reply] = {
        say("How far heads passes the target"): Reply(no_bonus),
        say("Which pot tails hands over"): Reply(counts, right=True),
        say("Which bet risks fewer chips"): Reply(no_risk),
    }
    story = sentences(
        say("When should you switch from all but one to finishing?"),
        say_count(
            "Another published answer weighs just those two bets, and says: from {count} chip.",
            "Another published answer weighs just those two bets, and says: from {count} chips.",
            pot,
        ),
        say("Here that means betting {enough} rather than {most}.", enough=enough, most=pot - 1),
    )
    insight = Insight(
        say(
            "Why {pot}? From there a failed finish leaves at least {left}, and one heads on all but one lifts that "
            "back to {back}. Any lower, and it takes two. It is a neat argument, about two bets out of {pot}.",
            pot=pot,
            left=left,
            back=2 * left - 1,
        ),
        say("The {pot} rule: all but one below {pot}, and finish from there up.", pot=pot),
        [_two_bets_chart(game, handover)],
    )
    question = Choice(say("What decides between those two bets?"), options)
    return Puzzle(story, question, insight, Stage(game, {"pot": pot}, lab.first_try()))


def sixty_seven(game: SolvedPot) -> Puzzle:
    """The pot at which breaking the rule gains the most."""
    lab = PotLab(game)
    handover = _under_the_rule(game)
    by_pot = {pot: chain.bet_worths(np.array(handover), pot) for pot in range(2, lab.two_thirds)}
    pot = max(by_pot, key=lambda pot: by_pot[pot].max() - by_pot[pot][pot - 2])
    worths = dict(enumerate(by_pot[pot].tolist(), 1))
    usual = pot - 1
    best = max(worths, key=worths.__getitem__)
    laps = against(game, lab.first_try()).laps

    def judge(bet: int) -> Reply:
        own, rule = WINS.pair(worths[bet], worths[usual])
        if bet == usual:
            return Reply(
                say(
                    "That is the rule's own bet, and it wins {rule} in 100. Try one that it never considered.",
                    rule=rule,
                )
            )
        wins = say("It wins {own} in 100, and the rule's {usual} wins {rule}.", own=own, usual=usual, rule=rule)
        counts = sentences(count_lap(laps.of(pot, bet)), wins)
        if worths[bet] > worths[usual] + TIE:
            return Reply(counts, right=True)
        return Reply(sentences(counts, say("Can you keep the last chip away altogether?")))

    story = say(
        "Everyone follows the {switch} rule: all but one below {switch}, then finish. It was claimed "
        "that nobody can do better. You may break it, just this once. The pot is {pot}, so the rule bets {usual}.",
        switch=lab.two_thirds,
        pot=pot,
        usual=usual,
    )
    field = Field("answer", say("Your bet"), 1, pot)
    question = Number(say("Which bet beats the rule?"), field, str(best), judge)
    why = say(
        "Every bet that ties for the least danger, {least}, beats the rule, and its argument never looked at them. "
        "The small differences between them come from later laps, which the count leaves out.",
        least=danger(laps.of(pot, laps.rule_bets(pot)[0])),
    )
    insight = Insight(
        why,
        say("One better bet is enough to disprove a rule."),
        [*lab_scene(lab, "beat", pot, "shown").charts, handover_map(handover, pot)],
    )
    stage = Stage(game, {"pot": pot}, lab.first_try())
    return Puzzle(sentences(story, count_lap(laps.of(pot, usual))), question, insight, stage)


def _two_bets_chart(game: SolvedPot, handover: list[float]) -> Chart:
    lab = PotLab(game)
    pots = range(lab.half, game.target)
    finishing = [(pot, (1 + handover[2 * pot - game.target]) / 2) for pot in pots]
    leaving = [(pot, (1 + handover[1]) / 2) for pot in pots]
    return Chart(
        say("The two bets compared"),
        say("If everyone follows the rule, finishing pulls clear at {pot}.", pot=lab.two_thirds),
        Axis(say("Pot"), lab.half, game.target, Unit.WHOLE),
        worth_axis(say("Chance to win"), WINS, [worth for _, worth in finishing]),
        (
            Series(say_as("bet enough to reach the target", "Finish"), SeriesKind.LINE, finishing),
            Series(say("All but one"), SeriesKind.DASHED, leaving, Tone.YOU),
        ),
    )


def _under_the_rule(game: SolvedPot) -> list[float]:
    """The worth of each handover while everyone, you included, follows the published rule."""
    handover: list[float] = chain.win_chances([game.policy(PotLab(game).first_try())] * game.players, 0)[1].tolist()
    return handover
