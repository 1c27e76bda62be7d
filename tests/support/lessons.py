"""Answers to give in a lesson."""

from engine.teaching.lesson import Choice


def puzzles(kind):
    return [(step, step.pose(kind.from_rules({}))) for step in kind.lesson]


def wrong_answer(question):
    """None for a question that only asks for an opinion."""
    texts = question.options if isinstance(question, Choice) else [f"{question.field.high:g}"]
    return next((text for text in texts if not question.reply(text).right), None)
