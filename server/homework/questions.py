"""The teacher's own questions, as homework: one at a time, with one try at each."""

from collections.abc import Mapping

from engine.core.fields import InputError
from engine.teaching.homework import FirstAnswer
from server.homework.desk import Desk, Scene
from server.homework.items import own_questions
from server.play.steps import STALE
from server.web.languages import language


def work_at(desk: Desk, form: Mapping[str, str] | None) -> Scene:
    """They come in the teacher's order, since one may lean on another."""
    questions = own_questions(desk.task)
    note = ""
    error = ""
    answers = desk.work.answers
    if form is not None and (form.get("turn") != str(len(answers)) or len(answers) == len(questions)):
        note = STALE
    elif form is not None:
        question = questions[len(answers)]
        try:
            reply = question.read_reply(form.get("reply", ""), language())
        except InputError as refusal:
            error = refusal.message
        else:
            answers[len(answers)] = FirstAnswer(reply, question.is_right(reply))
            desk.record(answers, len(answers) == len(questions))
    turn = len(answers)
    context = {
        "turn": turn,
        "question": questions[turn] if turn < len(questions) else None,
        "last": (questions[turn - 1], answers[turn - 1]) if turn and not desk.chore.held else None,
        "typed": form.get("reply", "") if form and error else "",
        "error": error,
        "note": note,
    }
    return Scene("homework/questions.html", "homework/questions_table.html", context, bool(error), note=note)
