import json
from fractions import Fraction

import pytest

from engine.core.fields import InputError
from engine.core.messages import Message, say
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.teaching.spread import spread_chart
from engine.teaching.typed_numbers import read_number

READINGS = {
    "7/2": ["3,5", "3.5", " 7 / 2 ", "3½", "3 1/2", "$3.50", "350%", "３.５", "3,50 €"],
    "2/5": ["40%", "40 %", ".4", "0,4", "+0.4"],
    "-1/8": ["−0,125", "-1/8", "- 12.5%"],
    "1234567/10": ["123,456.7", "123.456,7", "123 456,7"],
    "1000": ["1,000", "1 000", "1e3"],
    "1": ["1.000"],
}


@pytest.mark.parametrize("value", READINGS)
def test_numbers_are_read_as_people_type_them(value):
    assert {read_number(typed) for typed in READINGS[value]} == {Fraction(value)}


@pytest.mark.parametrize("typed", ["", "%", "nan", "inf", "1/0", "2²", "1e99", "3..5", "--3", "1/2/3", "9" * 41, "six"])
def test_what_is_not_a_number(typed):
    assert read_number(typed) is None


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [
        ("1/3", "", ["0.333", "33.3%", "2/6"], ["0.33", "0.334"]),
        ("1000", "", ["1,000"], ["1000.001"]),
        ("4.25", "0.1", ["4.15", "4.35"], ["4.14", "4.351"]),
        ("40%", "2%", ["38", "0.42", "2/5"], ["43", "0.4%"]),
    ],
)
def test_marking_a_number(answer, tolerance, right, wrong):
    question = OwnQuestion(QuestionKind.NUMBER, "?", answer=answer, tolerance=tolerance)
    assert [reply for reply in right + wrong if question.is_right(reply)] == right


@pytest.mark.parametrize(
    ("record", "field"),
    [
        ([], "prompt"),
        ({"kind": "why", "prompt": {"say": ["{x}", ""], "with": {}}}, "prompt"),
        ({"kind": "essay", "prompt": "?"}, "question_kind"),
        ({"kind": "why", "prompt": "?" * 401}, "prompt"),
        ({"kind": "number", "prompt": "?", "answer": "lots"}, "answer"),
        ({"kind": "number", "prompt": "?", "answer": "40%", "tolerance": "2"}, "tolerance"),
        ({"kind": "choice", "prompt": "?", "choices": ["Yes", "Yes"]}, "choices"),
        ({"kind": "choice", "prompt": "?", "choices": ["Yes", "No"], "answer": "C"}, "answer"),
    ],
)
def test_a_bad_question_is_refused_with_its_field(record, field):
    with pytest.raises(InputError) as refusal:
        OwnQuestion.from_json(record)
    assert refusal.value.field == field


def test_a_question_survives_a_form_a_file_and_the_database():
    question = OwnQuestion(QuestionKind.CHOICE, say("Bank a {face}?", face=5), ("Yes", "{No}"), "B", explanation="So.")
    stored = OwnQuestion.unpack(json.loads(json.dumps(question.pack())))
    assert OwnQuestion.read(question.form) == OwnQuestion.from_json(question.to_json()) == stored == question
    assert isinstance(stored.prompt, Message)


@pytest.mark.parametrize("sensible", [[3, 3.5], [3.5] * 9, [1, 3, 3.5, 3.5, 4, 6], [0, 0, 0]])
def test_one_silly_number_changes_no_bar(sensible):
    with_it, without = (spread_chart([numbers], None, False) for numbers in ([*sensible, 1e9], sensible))
    assert (with_it.x, with_it.series) == (without.x, without.series)
    assert sum(count for _, count in with_it.series[0].points) == len(sensible)
    assert "1 answer is off the chart." in with_it.summary
