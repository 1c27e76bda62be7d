import csv
import re
from dataclasses import dataclass
from html import unescape
from xml.etree import ElementTree

import pytest

from engine.analysis.simulation import simulate
from engine.assembly import Game
from engine.booth.game import Booth
from engine.core.chart import Axis, Chart, Series
from engine.dice.game import Dice
from engine.games import GAMES
from engine.pot import chain
from engine.pot.game import Pot
from server.charts.svg import draw

HTMX = {"HX-Request": "true"}
RULES = [
    "booth",
    "booth?players=10&draws=10",
    "dice",
    "dice?sides=2&rolls=1",
    "dice?sides=100&rolls=100&cost=0.37",
    "dice?cost=6",
    "dice?sides=8&mode=duel",
    "pot",
    "pot?players=2&target=5",
    "pot?players=6&start=99&seat=6&opponents=minimum",
]


def views(visitor, rules):
    tabs = re.search(r'id="lab-tabs".*?</nav>', visitor.get(f"/lab/{rules}").html, re.DOTALL)[0]
    return [unescape(url) for url in re.findall(r'href="([^"]+)"', tabs) if "/demo" not in url]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.slow
def test_every_view_opens_and_every_chart_downloads(visitor, rules):
    for url in views(visitor, rules):
        page = visitor.get(url)
        links = [link for link in page.attributes("href") if "download=" in link]
        assert page.status == 200
        assert len(links) == 3 * page.html.count('class="chart"')
        assert links or "/matrix" in url  # The payoff matrix is a table.
        for picture, numbers in zip(links[::3], links[1::3], strict=True):
            drawing = visitor.get(picture).html
            assert ElementTree.fromstring(drawing).find("{*}title").text in page.text
            header, *rows = csv.reader(visitor.get(numbers).html.splitlines())
            assert header[3:] == ["Rules"]
            assert rows[0][3] in page.text
            assert f">{rows[0][3]}</text>" in drawing
            assert all(abs(float(row[2])) < 1e6 for row in rows)
        for button in page.attributes("hx-get"):
            assert "rounds=1000" in button or visitor.get(button).status == 200


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.slow
def test_every_control_works_at_both_ends(visitor, rules):
    for url in views(visitor, rules):
        page = visitor.get(url)
        sliders = re.findall(r'id="set-(\S+)-slider".*? min="(\S+)" max="(\S+)"', page.html)
        for end in (1, 2) if sliders else ():
            assert visitor.submit(page.form(), **{slider[0]: slider[end] for slider in sliders}).status == 200


def test_the_solution_says_what_its_gap_certifies(visitor):
    text = visitor.get("/lab/dice").text
    assert all(part in text for part in ("$5.2747", "1709/324", "Certified", "No other way of playing averages more"))


def test_a_game_with_no_exhibits_still_has_a_lab(visitor, monkeypatch):
    @dataclass(frozen=True)
    class Plain(Booth):
        lab, strategy_fields = Game.lab, Game.strategy_fields
        strategy_from, strategy_values = Game.strategy_from, Game.strategy_values

    monkeypatch.setitem(GAMES, "booth", Plain)
    assert [visitor.get(url).status for url in views(visitor, "booth")] == [200] * 4
    assert "0.618034" in visitor.get("/lab/booth").text
    assert "49.57%" in visitor.get("/lab/booth/try?seat1-rule=average-chaser").text


def test_a_form_left_alone_keeps_the_exact_equilibrium(visitor):
    visitor.get("/lab/booth/try")
    page = visitor.submit(htmx=True, **{"seat1-draw1": "70%"})
    assert page.response.headers["HX-Push-Url"] == "/lab/booth/try?seat1=cutoff-0.7&seat2=equilibrium"


def test_each_seat_of_the_pot_takes_its_own_rule_into_the_simulation(visitor):
    page = visitor.get("/lab/pot/try?seat1=leave-two&seat2=leave-2&seat3-rule=leave&seat3-chips=2&seat=3")
    assert re.search(r"Carole.s exact worth ?66\.[78]", page.text)
    assert re.search(r"The exact figure is 66\.[78]", visitor.get(page.link("/simulate")).text)


@pytest.mark.slow
def test_a_simulation_repeats_with_its_seed_and_owns_up_to_the_cap(visitor):
    first, again, other = (visitor.get(f"/lab/dice/simulate?seed={seed}&download=csv").html for seed in (4, 4, 5))
    assert first == again != other
    slow = "/lab/pot/simulate?seat1=minimum&seat2=minimum&seat3=minimum&rounds=1,000,000"
    assert "of the 1,000,000 you asked for" in visitor.get(slow).text


def test_semicolons_come_with_decimal_commas(visitor):
    assert ";0,5;0,625;Players: 2 · Draws: 2\r\n" in visitor.get("/lab/booth/average?download=csv-semicolons").html


@pytest.mark.parametrize(
    ("url", "message", "kept"),
    [
        ("booth/try?seat1-draw1=1.5", "from 0 to 1", "1.5"),
        ("dice/backwards?step=<b>", "from 1 to 6", "<b>"),
        ("pot/simulate?rounds=9", "from 10 to 1,000,000", "9"),
        ("pot/map?target=101", "from 5 to 100", "101"),
        ("pot/try?seat2=psychic", "seat 2 an unknown strategy", None),
        ("pot?download=exe", "svg, csv or csv-semicolons", None),
        ("pot?download=svg&chart=3", "from 1 to 2", None),
    ],
)
def test_bad_input_names_what_is_allowed_and_is_not_lost(visitor, url, message, kept):
    page = visitor.get(f"/lab/{url}")
    assert (page.status, message in page.text) == (422, True)
    assert kept is None or kept in page.attributes("value")
    assert visitor.get(f"/lab/{url}", headers=HTMX).response.headers["HX-Retarget"] == "#notice"


def test_another_games_exhibit_is_not_found(visitor):
    assert visitor.get("/lab/booth/beat").status == 404


def test_a_value_beyond_its_axis_widens_the_frame():
    line = Series("", "line", [(0, 0.5), (1, 2), (2, 3)])
    drawing = draw(Chart("A title", "A summary", Axis("Across", 0, 2), Axis("Up", 0, 1), [line]))
    low, middle, high = map(float, re.search(r'class="main".*? d="M(.*?)"', drawing)[1].split()[1::2])
    assert (middle - low) / (high - low) == pytest.approx(1.5 / 2.5, abs=0.01)


def test_a_long_simulation_holds_its_wild_first_rounds():
    chart = simulate(Dice(), ("bank-4", "equilibrium"), 100_000, 1).chart()
    assert all(chart.y.low <= y <= chart.y.high for series in chart.series for _, y in series.points)


def test_the_bets_in_the_pots_table_earn_the_best_replys_worth(visitor):
    page = visitor.get("/lab/pot/try?seat1=leave-two&seat2=finish-from-67&seat3=finish-from-67")
    rows = re.findall(r'<th scope="row">(\d+)</th><td>\d+</td><td>(\d+)</td>', page.html)
    assert [int(pot) for pot, _ in rows] == list(range(1, 100))
    reply, others = chain.pure_policy([int(bet) for _, bet in rows]), Pot().policy("finish-from-67")
    worth = chain.win_chances([reply, others, others], 0)[0, 20]
    assert f"With the best reply {worth:.2%}" in page.words


@pytest.mark.parametrize("pot", range(1, 100, 7))
def test_a_bet_that_beats_the_rule_is_kept_secret_and_shown_only_where_there_is_one(visitor, pot):
    hidden = visitor.get(f"/lab/pot/beat?pot={pot}").text
    assert ("Show every bet" in hidden, "beats it" in hidden) == (True, False)
    policy = Pot().policy("finish-from-67")
    worths = chain.bet_worths(chain.win_chances([policy] * 3, 0)[1], pot)
    beaten = worths.max() > worths[policy[pot].argmax() - 1] + 1e-9
    assert beaten == ("no equilibrium" in visitor.get(visitor.page.link("answer=shown")).text)
