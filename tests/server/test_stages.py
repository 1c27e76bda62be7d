import pytest

from server.play.stages.shared import plate_of, who_won
from server.web.cast import Sitter

CAST = [Sitter("Sam", "plain", 0), Sitter("You", "plain", 1, you=True), Sitter("Ann", "plain", 2)]


@pytest.mark.parametrize(
    ("payoffs", "sentence"),
    [
        ((0, 1, 0), "You win!"),
        ((1, 0, 0), "Sam wins."),
        ((0.5, 0.5, 0), "A tie: you share the win with Sam."),
        ((0.5, 0, 0.5), "A tie: Sam and Ann share the win."),
    ],
)
def test_the_winners_are_named(payoffs, sentence):
    assert who_won(CAST, payoffs) == sentence


def test_a_running_total_does_not_read_as_the_result_of_the_round():
    assert plate_of(CAST[0], (0.5, 0.5, 0), (1.5, 0.5, 0)).total == "1.5 in all"


def test_the_count_under_accuracy_says_that_it_leaves_out_hinted_moves(visitor):
    visitor.reach_decision("/play/dice?sides=100&rolls=100")
    visitor.submit(action="roll")
    visitor.submit(hint="1")
    page = visitor.submit(action="roll")
    assert len(page.grades) == 2
    assert "1 unhinted decision " in page.text
