"""A teacher's own questions, shows of hands, and the class's choices without the answer."""

import re

import pytest

from engine.games import GAMES
from tests.support import lived_in
from tests.support.legs.asking import answer, approve_all, ask, count_hands, hands_page

pytestmark = pytest.mark.both_databases
GIVEAWAYS = re.compile(r'(?i)best|accuracy|mistake|cost you|skill|data-grade|class="(bad|cost)"|/round/')


def live_part(page):
    return page.html.split('id="live"')[1].split("data-poll")[0]


def test_a_number_shows_its_spread_and_then_its_answer(teacher):
    students = ann, *_ = teacher.enrol("Ann", "Ben", "Cy")
    ask(teacher, "number", answer="17/4", explanation="Work backwards.")
    answer(students, "lots")
    assert (ann.page.status, ann.page.form().fields["reply"]) == (422, "lots")
    answer(students, "9", "3", "1e9")
    answer(students, "4,25")
    assert "middle" not in teacher.screen().text
    teacher.do("votes")
    for page in (teacher.screen(), ann.look()):
        assert "The middle answer is 4.25. 1 answer is off the chart." in page.text
        assert not re.search("17/4|backwards|Right|The answer", page.html)
    teacher.do("reveal")
    assert "The answer: 17/4 Work backwards. 1 of 3 was right." in teacher.screen().words
    assert "Your answer: 4,25 Right" in ann.look().text
    row = teacher.export("students")[0]
    assert (row["kind"], row["game"], row["vote_1"], row["scored_decisions"]) == ("question", "", "4,25", "0")
    assert teacher.export() == []
    teacher.do("end")
    assert "A question" in teacher.get(teacher.page.link("/activity/")).text


def test_only_approved_words_are_shown_and_a_change_needs_approving_again(teacher):
    students = _, ben = teacher.enrol("Ann", "Ben")
    ask(teacher, "why")
    answer(students, "<i>Polite</i>")
    stale = teacher.look().form("approve")
    approve_all(teacher)
    answer(students, "Rude", "Unread")
    teacher.submit(stale, approve=stale.values("approve")[0])
    teacher.do("votes")
    assert not re.search("Polite|Rude|Unread|Ann", teacher.screen().text)
    assert "Rude" not in ben.look().text
    teacher.do("reopen")
    answer(students, "<i>Polite</i>")
    teacher.do("votes")
    ben.look()
    teacher.press("approve", teacher.page.form("approve").values("approve")[0])
    assert ben.poll()
    assert "<i>Polite</i>" in ben.page.text
    assert re.findall("Polite|Unread|Ann", teacher.screen().text) == ["Polite"]
    teacher.press("withdraw", teacher.page.form("withdraw").values("withdraw")[0])
    assert "Polite" not in teacher.screen().text


def test_hands_add_to_phones_and_each_ballot_can_be_corrected(teacher):
    students = teacher.enrol("Ann")
    ask(teacher, "choice", choices="Yes\nNo")
    answer(students, "A")
    count_hands(teacher, "5", "70")
    teacher.do("votes")
    teacher.do("again")
    assert count_hands(teacher, "2", "-1").status == 422
    count_hands(teacher, "2", "10")
    assert hands_page(teacher, "?vote=1").form().fields["hands-2"] == "70"
    count_hands(teacher, "5", "7", query="?vote=1")
    teacher.do("votes")
    assert "A. Yes 6 2 B. No 7 10" in teacher.screen().words
    assert "0 of 1 voted in vote 2, and 12 hands" in teacher.screen().text
    assert [row["student"] for row in teacher.export("students")] == ["Ann"]


def test_a_position_is_voted_on_with_no_phones(teacher):
    teacher.start("ask", "pot", pot="10")
    assert "Line 2: Your bet must be" in count_hands(teacher, hands="3 x 4\n11").text
    count_hands(teacher, hands="3 x 4\n10×2\n\n3")
    teacher.do("reveal")
    assert "7 hands counted" in teacher.screen().text
    assert re.search("Bet 3 5 .* Bet 10 2 ", teacher.screen().words)
    assert teacher.export() == []


def test_hands_enter_a_tournament_and_share_a_row(teacher):
    teacher.start("tournament", "booth")
    count_hands(teacher, "9", "3")
    teacher.do("votes")
    assert re.search(r"How many .* 9 .* 3", teacher.screen().words)
    assert not re.search("Place|%", teacher.screen().text)
    teacher.do("reveal")
    assert "12 entrants" in teacher.screen().text
    count_hands(teacher, "9", "1")
    assert sorted(re.findall(r"<th>(\d+ hands?)<", teacher.screen().html)) == ["1 hand", "9 hands"]


@pytest.mark.slow
@pytest.mark.parametrize(("activity", "game"), [*(("play", game) for game in GAMES), ("tables", "booth")])
def test_our_choices_give_nothing_away_even_after_the_end(teacher, activity, game):
    students = teacher.enrol("Ann", "Ben")
    teacher.set("leaderboard")
    teacher.start(activity, game, coach="held", rounds="3")
    lived_in.take_part(students)
    for command in ("votes", "end"):
        teacher.do(command)
        assert "our-choices" in students[0].look().html
        assert not GIVEAWAYS.search(live_part(teacher.screen()) + live_part(students[0].page))
    teacher.do("reveal")
    assert GIVEAWAYS.search(live_part(teacher.screen()))
    assert "How you did" in students[0].look().text


def test_a_step_that_keeps_its_answer_offers_no_reveal_until_it_has_ended(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("play", "dice", coach="choices", rounds="2")
    assert teacher.look().form("command").values("command") == ["votes", "pause", "end"]
    assert not ann.play_on().grades
    teacher.do("end")
    assert not GIVEAWAYS.search(live_part(ann.look()))
    teacher.do("reveal")
    assert "The best rule" in teacher.screen().text


def test_a_number_is_echoed_in_the_students_notation(teacher):
    (ann,) = teacher.enrol("Ann")
    ask(teacher, "number")
    ann.get(f"{ann.url}?lang=fr")
    answer([ann], "3,45")
    assert "Tu as répondu 3,45." in ann.look().text
