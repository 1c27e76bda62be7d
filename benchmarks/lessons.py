"""How a learner who does only what the lesson says fares in its drills. Run as `python -m benchmarks.lessons`."""

from statistics import fmean

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.diagnosis import diagnose
from tests.support.lesson_followers import DRILLS, LEARNERS, drilled

QUESTIONS = 500


def main() -> None:
    for key, rules, form in DRILLS:
        decisions = drilled(Setup.read(GAMES[key], rules), LEARNERS[key], QUESTIONS, form=form)
        right = fmean(not decision.share for decision in decisions)
        habits = [habit.key for habit in diagnose(GAMES[key], decisions).habits]
        print(f"{key:6} {form:9} {rules!s:36} {right:7.1%} right, habits: {', '.join(habits) or 'none'}", flush=True)


if __name__ == "__main__":
    main()
