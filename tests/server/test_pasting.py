"""A strategy's text, in the lab and at the table."""

from urllib.parse import parse_qs, urlsplit

import pytest

from engine.games import GAMES

TABLES = {
    "booth?": "table-0.2to0.3_0.6to1",
    "dice?mode=duel&rolls=3": "table-2_6-1_5to6",
    "pot?target=6&start=3": "table-1-1-3-1-4",
}


def trying(rules):
    return "/lab/" + rules.replace("?", "/try?")


def strategy_tried(page):
    return page.form("seat1-text").fields["seat1"]


@pytest.mark.parametrize(("rules", "table"), TABLES.items())
def test_a_pasted_table_is_tried_survives_the_controls_and_can_be_played_against(visitor, rules, table):
    page = visitor.submit(visitor.get(trying(rules)).form("seat1-text"), **{"seat1-text": f" {table.upper()}\n"})
    assert strategy_tried(page) == table
    assert "changing one replaces it" in page.text
    page = visitor.submit(page.form())
    assert strategy_tried(page) == table
    against = next(url for url in page.attributes("href") if url.startswith("/play/") and table in url)
    assert parse_qs(urlsplit(against).query)["opponents"] == [table]
    assert GAMES[rules.partition("?")[0]].title in visitor.get(against).text


def test_a_pasted_table_is_worth_what_the_sum_says(visitor):
    # Against a rival who never redraws, the worth is the average: 0.1 × 0.25 + 0.4 × 0.8 + 0.5 × 0.5.
    page = visitor.get(f"/lab/booth/try?seat2=cutoff-0&seat1-text={TABLES['booth?']}")
    assert "Your exact worth 59.50%" in page.words


def test_moving_a_control_replaces_a_pasted_table(visitor):
    page = visitor.get(f"/lab/booth/try?seat1={TABLES['booth?']}")
    assert strategy_tried(visitor.submit(page.form(), **{"seat1-draw1": "0.9"})) == "cutoff-0.9"


def test_bad_text_in_the_lab_is_explained_by_its_field_and_loses_nothing(visitor):
    form = visitor.get("/lab/booth/try?seat1=cutoff-0.7").form("seat1-text")
    page = visitor.submit(form, **{"seat1-text": "table-<b>", "seat2-text": "cutoff-0.2"})
    fields = page.form("seat1-text").fields
    assert (page.status, "paste-seat1-text-error" in page.attributes("id")) == (422, True)
    assert [fields[name] for name in ("seat1", "seat1-text", "seat2-text")] == ["cutoff-0.7", "table-<b>", "cutoff-0.2"]


def test_an_opponent_is_pasted_mended_and_then_kept_through_a_change_of_rules(visitor):
    table = TABLES["booth?"]
    page = visitor.submit(visitor.get("/play/booth").form("pasted"), pasted="table-2", players="3")
    assert (page.status, "paste-pasted-error" in page.attributes("id")) == (422, True)
    assert (page.form("pasted").fields["pasted"], page.html.count('name="pasted"')) == ("table-2", 1)
    page = visitor.submit(page.form("pasted"), pasted=table)
    assert page.form("pasted").fields["players"] == "3"
    page = visitor.submit(page.form("pasted"), players="4")
    assert page.form("pasted").fields["opponents"] == table


def test_presets_are_named_for_their_idea(visitor):
    assert "Equilibrium Average chaser" in visitor.get("/lab/booth/try").words
