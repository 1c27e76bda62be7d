"""The drill's test, as a problem set."""

from collections.abc import Sequence
from random import Random

from ..core.setup import Setup
from .attempt import Asked, Attempt
from .drill import Question, exam_question
from .problem_set import ProblemSet

TEST_LENGTH = 10


def begin_test(setup: Setup, random: Random, answered: Sequence[Asked] = (), shown: Question | None = None) -> Attempt:
    """A test with a question open. It begins with any that were `answered` already, and then the one `shown`."""
    seed = f"{random.getrandbits(64):016x}"
    drawing = Random(seed)
    questions = [*(one.question for one in answered), *filter(None, [shown])]
    while len(questions) < TEST_LENGTH:
        questions.append(exam_question(setup, questions, drawing))
    return Attempt(ProblemSet(seed, tuple(questions)), tuple(answered)).go_on()
