import pytest


def entrant(teacher, game):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", game)
    ann.look()
    return ann


def test_a_mix_is_entered_kept_placed_and_undone(teacher):
    ann = entrant(teacher, "booth")
    page = ann.submit(draw1="0.5", share="3", **{"c-share": "1", "c-draw1": "0"})
    assert "entered with cutoff 0.5 (75%) or cutoff 0 (25%)" in page.text
    ann.look()
    assert "cutoff 0.5 (75%) or cutoff 0 (25%)" in ann.submit().text
    teacher.do("reveal")
    assert "cutoff 0.5 (75%) or cutoff 0 (25%) 50.0%" in teacher.screen().text
    teacher.do("reopen")
    ann.look()
    assert "entered with cutoff 0.5." in ann.submit(**{"b-share": "0"}).text


def test_a_mix_that_the_controls_cannot_show_stays_as_text(teacher):
    ann = entrant(teacher, "booth")
    text = "mix:1*cutoff-0.5,1*table-0.2to0.3_0.6to1"
    ann.submit(text=text)
    assert ann.look().form().fields["text"] == text


@pytest.mark.parametrize(
    ("typed", "beside"),
    [
        ({"share": "0"}, "set-share"),
        ({"b-share": "many"}, "set-b-share"),
        ({"c-share": "1", "c-chips": "500"}, "set-c-chips"),
        ({"b-share": "1", "b-rule": "equilibrium"}, "set-b-rule"),
        ({"text": "mix:1*minimum,99*equilibrium"}, "paste-text"),
    ],
)
def test_a_fault_is_shown_beside_its_input(teacher, typed, beside):
    page = entrant(teacher, "pot").submit(**typed)
    assert [name for name in page.attributes("id") if name.endswith("-error")] == [f"{beside}-error"]
    assert "You are entered" not in page.text
