"""Runs, played through their forms."""

import hashlib
import json
import re
from urllib.parse import urlsplit

import pytest

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.run_course import Tier
from server.run.records import standing_of
from tests.support.records import all_records
from tests.support.running import Runner, ranked_actions

URL = "/run/booth"


@pytest.fixture
def runner(app):
    runner = Runner(app)
    runner.get(URL)
    return runner


def standing(database, runner):
    with database.read() as connection:
        return standing_of(connection, runner.player_id, GAMES["booth"])


def join(device, owner):
    """The device's record is added to the owner's."""
    link = next(value for value in owner.get("/progress").attributes("value") if "/carry/" in value)
    device.get(urlsplit(link).path)
    device.press("merge", "1")
    owner.get(URL)
    device.get(URL)


def fair_links(page):
    return [link for link in page.attributes("href") if "/fair/" in link]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_best_play_wins_with_every_life_and_opens_the_next_tier(runner, game):
    opening = runner.get(f"/run/{game}")
    acts = [act for act in GAMES[game].course.acts if Tier.ROOKIE in act.tables]
    pages = [opening, *runner.play_out(htmx=True)]
    assert runner.ending == "won"
    assert {lives for page in pages for lives in page.attributes("data-lives")} == {"3"}
    for act in acts:
        assert sum(act.patter in page.text for page in pages) == 1
        assert sum(act.beaten in page.text for page in pages) == 1
    assert any("Just bad luck" in page.text for page in pages)
    tallies = [tally for page in pages for tally in re.findall(r"got past .*? with (\d+) of (\d+) best", page.text)]
    assert len(tallies) == len(acts)
    assert all(best == calls for best, calls in tallies)
    assert f"of {sum(int(calls) for _, calls in tallies)} best calls" in runner.page.text
    assert "Deals are picked" in opening.text
    assert "Pro is open" in runner.page.text
    assert 'value="2" aria-pressed="true"' in runner.submit().html


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_bad_calls_lose_and_the_ending_leads_to_the_lesson_and_every_round(runner, game):
    runner.get(f"/run/{game}")
    pages = runner.play_out(well=False)
    lives = [int(page.attributes("data-lives")[0]) for page in pages]
    ending = runner.page
    assert runner.ending == "lost"
    assert set(lives) == {0, 1, 2, 3}
    assert lives == sorted(lives, reverse=True)
    assert ending.grades[0] in ("inaccuracy", "mistake", "blunder")
    assert len(fair_links(ending)) >= 2
    for link in (ending.link(f"/learn/{game}/"), ending.link("/what-if"), *fair_links(ending)):
        assert runner.get(link).status == 200
    runner.submit(ending.form())
    assert (runner.lives, runner.ending) == (3, None)


def test_an_ending_gives_a_friend_the_same_deal(runner, app):
    runner.step()
    first_decision = runner.decision
    runner.play_out(well=False)
    made = runner.submit(runner.page.form("last"))
    friend = Runner(app)
    friend.get(made.response.request.path)
    friend.submit()
    assert friend.decision == first_decision


@pytest.mark.slow
def test_three_tiers_open_in_turn_and_earlier_ones_can_be_replayed(runner, database):
    new = runner.page.form()
    assert "Win a Rookie run first" in runner.submit(new, turn="new", tier="2").text
    runner.get(URL)
    for tier in Tier:
        runner.play_out(htmx=True)
        assert f"{tier.label} champion" in runner.page.text
        assert standing(database, runner).tiers_won == tier
        runner.submit()
    runner.submit(runner.page.form("tier", "1"), tier="1")
    runner.step()
    assert "Rookie run" in runner.give_up().text
    assert standing(database, runner).open_tier == Tier.LEGEND


def near_misses(setup_key, position):
    """The moves that cost something, but less than 3% of all that is at stake."""
    setup = Setup.from_key(setup_key)
    values = setup.analysis.values(setup.game.view_at(json.loads(position), setup.seat))
    limit = 0.03 * setup.game.scale.span
    return [action for action, worth in values.items() if 1e-6 < max(values.values()) - worth < limit]


@pytest.mark.slow
def test_a_near_miss_is_forgiven(runner):
    runner.get("/run/pot")
    while not (runner.decision and near_misses(*runner.decision)):
        runner.step(htmx=True)
    assert "A near miss, forgiven" in runner.submit(action=near_misses(*runner.decision)[0]).text
    assert runner.lives == 3


@pytest.mark.both_databases
@pytest.mark.slow
def test_nothing_gives_a_life_back(runner, start_app, app):
    while not runner.decision:
        runner.step()
    earlier = runner.page.form()
    best = ranked_actions(*runner.decision)[-1]
    runner.lose_a_life()
    stood = runner.get(URL).text
    assert "already been played" in runner.submit(earlier, action=best).text
    runner.submit(earlier, turn="start")
    runner.submit(earlier, turn="new", tier="1")
    runner.move_to(start_app())
    assert runner.get(URL).text == stood
    device = Runner(app)
    join(device, runner)
    assert (device.lives, device.page.form().fields["turn"]) == (2, runner.page.form().fields["turn"])


@pytest.mark.slow
def test_every_form_sent_twice_takes_one_step(runner, database):
    while not runner.ending:
        form = runner.page.form()
        move = {"action": ranked_actions(*runner.decision)[-1]} if runner.decision else {}
        runner.submit(form, htmx=True, **move)
        records = all_records(database)
        assert "already been played" in runner.submit(form, htmx=True, **move).text
        assert all_records(database) == records
    again = runner.page.form()
    runner.submit(again)
    runner.submit(again)
    assert len(standing(database, runner).runs) == 2


@pytest.mark.both_databases
@pytest.mark.slow
def test_joined_records_keep_both_runs_as_they_stood_and_deal_nothing_twice(runner, app):
    device = Runner(app)
    device.get(URL)
    runner.lose_a_life()
    device.lose_a_life()
    device.lose_a_life()
    join(device, runner)
    assert runner.lives == 1
    endings = [runner.give_up()]
    assert "Go on with your other run" in runner.page.text
    runner.submit()
    assert runner.lives == 2
    endings.append(runner.give_up())
    for _ in range(2):
        runner.submit()
        runner.step()
        endings.append(runner.give_up())
    checks = [runner.get(link).text.partition('seed = b"')[2][:64] for page in endings for link in fair_links(page)]
    assert len(set(checks)) == len(checks) >= 5


def test_a_round_is_fixed_before_it_is_dealt(runner):
    opening = runner.page
    runner.step()
    check = runner.get(fair_links(runner.give_up())[0])
    seed = check.text.partition('seed = b"')[2][:64]
    assert hashlib.sha256(seed.encode()).hexdigest() in opening.html
    assert seed not in opening.html


def test_an_open_decision_gets_no_help_and_its_questions_come_afterwards(runner):
    runner.get("/run/dice")
    while not (runner.decision and runner.page.grades):
        runner.step()
    assert "/questions/" not in runner.page.html
    assert 'name="hint"' not in runner.page.html
    while runner.decision:
        runner.step()
    assert runner.page.html.count("/work-it-out") == len(runner.page.grades) >= 2


def test_the_pot_opens_with_a_button_for_each_of_a_few_bets(runner):
    runner.get("/run/pot")
    page = runner.step()
    assert "A lucky win can still be a bad call" in page.text
    assert re.findall(r'<button name="action" value="(\d+)"', page.html) in (["1", "2", "3"], ["1", "2", "3", "4"])


def test_a_bad_call_that_wins_is_called_lucky_and_the_last_round_stays_on_show(runner):
    lucky = []
    last_rounds = []
    for _ in range(40):
        *pages, ending = runner.play_out(well=False, htmx=True)
        lucky += [page for page in pages if "life-lost" in page.html and "You win!" in page.text]
        last_rounds += [ending] if "bill lost" not in ending.html else []
        if lucky and last_rounds:
            break
        runner.submit()
    assert lucky
    assert last_rounds
    assert all("Lucky win, but a bad call" in page.text for page in lucky)
    assert all("Out of lives" in page.text and "call outcome" in page.html for page in last_rounds)


def test_the_rival_keeps_the_announced_name_in_an_answer(runner):
    runner.get("/run/pot")
    runner.step()
    runner.submit(action="1")
    while runner.decision:
        runner.step()
    answer = runner.get(runner.page.link("/why-did-they") + "&anyway=1")
    assert "Brink" in answer.text
    assert "Bob" not in answer.text


def test_a_refused_bet_costs_nothing(runner):
    runner.get("/run/pot")
    runner.step()
    decision = runner.decision
    assert runner.submit(action="999").status == 422
    assert (runner.lives, runner.decision) == (3, decision)


def test_deleting_the_record_deletes_its_runs(runner, database):
    runner.lose_a_life()
    runner.get("/progress/delete")
    runner.submit()
    assert "run booth" not in str(all_records(database))
    runner.get(URL)
    assert runner.lives == 3
