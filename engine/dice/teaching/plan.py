"""Twenty minutes with a class at the standard dice."""

from functools import lru_cache

from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import LessonPlan, PlanStep
from ..opponents import CASH_RULE
from ..solved import SolvedDice


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedDice) -> LessonPlan:
    def roll_on(roll: int) -> str:
        return game.scale.show(game.analyse().values(game.view_at({"roll": roll, "face": 1}, 0))["roll"])

    duel = type(game)(mode="duel")
    cash_faces, duel_faces = (", ".join(str(face) for face, _ in table.rule(EQUILIBRIUM)) for table in (game, duel))
    edge = duel.scale.show(duel.worths((EQUILIBRIUM, CASH_RULE))[0])
    return LessonPlan(
        "Think backwards from the last roll",
        (
            "Work out an expected value, and use it as a price.",
            "Solve a chain of choices by starting at its end.",
            "See that playing for money and playing to win call for different rules.",
        ),
        (
            PlanStep(
                4,
                "Play on instinct",
                "play",
                "Everyone gets the same rolls, and the coach is held back. The game is worth "
                f"{game.scale.show(game.analyse().start_worth)}.",
                "What is the most that you would pay for one round?",
                {"rounds": "6", "coach": "held", "deals": "same"},
            ),
            PlanStep(
                3,
                "A 4, with one roll left",
                "ask",
                f"Start at the end. The last roll averages {roll_on(5)}, so a 4 is banked. On the board, build "
                f"the worth of two rolls from that: {roll_on(4)}.",
                "What is one roll of a die worth, on average?",
                {"roll": "5", "face": "4"},
            ),
            PlanStep(
                4,
                "A 5 on the first roll",
                "ask",
                f"Show the votes, discuss, and vote again. Rolling on is worth {roll_on(1)} now, but only "
                f"{roll_on(2)} one roll later.",
                "How can the same 5 be wrong to bank now, and right to bank next time?",
                {"roll": "1", "face": "5"},
            ),
            PlanStep(
                4,
                "Play with the coach",
                "play",
                f"The rule to discover is to bank from {cash_faces}. Then show before and after.",
                "Why does the face that you will settle for fall as the rolls run out?",
                {"rounds": "6"},
            ),
            PlanStep(
                5,
                "Duel a classmate",
                "tables",
                f"Now only winning counts. The equilibrium banks from {duel_faces}, and beats the cash rule "
                f"{edge} of the time.",
                "A 5 is good money. Is it good enough to beat someone who holds out for a 6?",
                {"mode": "duel", "rounds": "5"},
            ),
        ),
        {
            "Bank anything over 3.5.": (
                "That is right with one roll left. With more, rolling on includes the right to refuse again, and "
                "that is worth money."
            ),
            "I am due a 6.": "The die has no memory. Only the number of rolls left matters.",
            "I gave up a 5 and ended on a 2, so I was wrong.": (
                "The ledger books that as luck. A choice is judged by what was known when it was made."
            ),
        },
    )
