"""Twenty minutes with a class at the standard dice."""

from functools import lru_cache

from ...core.messages import listed, say
from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..opponents import CASH_RULE
from ..solved import SolvedDice


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedDice) -> LessonPlan:
    def roll_on(roll: int) -> str:
        return game.scale.show(game.analyse().values(game.view_at({"roll": roll, "face": 1}, 0))["roll"])

    duel = type(game)(mode="duel")
    cash_faces, duel_faces = (listed([face for face, _ in table.rule(EQUILIBRIUM)], ",") for table in (game, duel))
    edge = duel.scale.show(duel.worths((EQUILIBRIUM, CASH_RULE))[0])
    return LessonPlan(
        say("Think backwards from the last roll"),
        (
            say("Work out an expected value, and use it as a price."),
            say("Solve a chain of choices by starting at its end."),
            say("See that playing for money and playing to win call for different rules."),
        ),
        (
            PlanStep(
                4,
                say("Play on instinct"),
                ActivityType.PLAY,
                say(
                    "Everyone gets the same rolls. Show our choices, but no answer yet. The game is worth {worth}.",
                    worth=game.scale.show(game.analyse().start_worth),
                ),
                say("What is the most that you would pay for one round?"),
                {"rounds": "6", "coach": "choices", "deals": "same"},
            ),
            PlanStep(
                3,
                say("A 4, with one roll left"),
                ActivityType.ASK,
                say(
                    "Start at the end. The last roll averages {one_roll}, so a 4 is banked. On the board, build the "
                    "worth of two rolls from that: {two_rolls}.",
                    one_roll=roll_on(5),
                    two_rolls=roll_on(4),
                ),
                say("What is one roll of a die worth, on average?"),
                {"rolls": "2", "roll": "1", "face": "4"},
            ),
            PlanStep(
                4,
                say("A 5 on the first roll"),
                ActivityType.ASK,
                say(
                    "Show the votes, discuss, and vote again. Do not reveal, which would show the whole rule. "
                    "Rolling on is worth {now} now, but only {later} one roll later.",
                    now=roll_on(1),
                    later=roll_on(2),
                ),
                say("How can the same 5 be wrong to bank now, and right to bank next time?"),
                {"roll": "1", "face": "5"},
            ),
            PlanStep(
                4,
                say("Play with the coach"),
                ActivityType.PLAY,
                say(
                    "The rule to discover is to bank from {cash_faces}. Then show before and after.",
                    cash_faces=cash_faces,
                ),
                say("Why does the face that you will settle for fall as the rolls run out?"),
                {"rounds": "6"},
            ),
            PlanStep(
                5,
                say("Duel a classmate"),
                ActivityType.TABLES,
                say(
                    "Now only winning counts. The equilibrium banks from {duel_faces}, and beats the cash rule {edge}"
                    " of the time.",
                    duel_faces=duel_faces,
                    edge=edge,
                ),
                say("A 5 is good money. Is it good enough to beat someone who holds out for a 6?"),
                {"mode": "duel", "rounds": "5"},
            ),
        ),
        {
            say("Bank anything over {average}.", average=3.5): (
                say(
                    "That is right with one roll left. With more, rolling on includes the right to refuse again, and "
                    "that is worth money."
                )
            ),
            say("I am due a 6."): say("The die has no memory. Only the number of rolls left matters."),
            say("I gave up a 5 and ended on a 2, so I was wrong."): (
                say("The ledger books that as luck. A choice is judged by what was known when it was made.")
            ),
        },
    )
