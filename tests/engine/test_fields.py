import importlib
import pkgutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.core.fields import Field, InputError
from engine.core.setup import Setup
from engine.games import GAMES

BET = Field("action", "Your bet", 1, 20)
ROUNDS = Field("rounds", "Rounds", 10, 1_000_000)
COST = Field("cost", "The cost", 0, 6, "money")
CUTOFF = Field("cutoff", "The cutoff", 0, 1, "chance")
sampled = settings(max_examples=200)
junk = st.text(max_size=12) | st.text("0123456789+-.,e$% １٣²_", max_size=8)


@pytest.mark.parametrize(
    ("field", "value", "spellings"),
    [
        (
            BET,
            11,
            ["11", " 11 ", "+11", "+ 11", "＋１１", "11.0", "11,0", "11.", "011", "\u00a011\u200b", "١١", "11.000"],
        ),
        (ROUNDS, 1000, ["1,000", "1.000", "1 000", "1'000", "1e3"]),
        (COST, 1.0, ["$1", "$ 1.00", "1$", "1,0", "＄１"]),
        (COST, 0.5, ["0,5", ".5", "$0.50"]),
        (CUTOFF, 0.62, ["0.62", "0,62", ",62", "62%", "62 %", "６２％", "62,0%"]),
    ],
)
def test_numbers_are_read_as_people_type_them(field, value, spellings):
    for text in spellings:
        assert repr(field.read(text)) == repr(value), text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0",
        "21",
        "-3",
        "1.5",
        "1 1",
        "1,000",
        "ten",
        "nan",
        "inf",
        "1e99",
        "0x5",
        "1²",
        "½",
        "$5",
        "5%",
        "1_1",
        "\0",
    ],
)
def test_anything_else_is_refused_with_the_range(text):
    with pytest.raises(InputError, match=r"^Your bet must be a whole number from 1 to 20\.$"):
        BET.read(text)


@pytest.mark.parametrize("text", ["9" * 5000, "1" + " " * 300 + "2"], ids=["digits", "spaces"])
def test_long_text_is_refused_whole(text):
    with pytest.raises(InputError):
        BET.read(text)


@sampled
@given(st.sampled_from([BET, ROUNDS, COST, CUTOFF]), junk)
@pytest.mark.slow
def test_junk_is_either_in_range_or_refused(field, text):
    try:
        assert field.low <= field.read(text) <= field.high
    except InputError as error:
        assert field.allowed in error.message  # noqa: PT017


@sampled
@given(st.sampled_from(list(GAMES.values())), st.sampled_from(["", "cutoff-", "bank-", "leave-", "finish-from-"]), junk)
def test_junk_opponents_are_refused_or_survive_storage(kind, family, text):
    try:
        setup = Setup.read(kind, {"opponents": family + text})
    except InputError as error:
        assert error.field == "opponents"  # noqa: PT017
    else:
        assert Setup.from_key(setup.key) == setup


@pytest.mark.parametrize("cost", ["0.001e-99", "0.12345678901234567", "-0"])
def test_any_accepted_cost_survives_storage(cost):
    setup = Setup.read(GAMES["dice"], {"cost": cost})
    assert Setup.from_key(setup.key) == setup


@pytest.mark.parametrize(
    ("key", "field", "allowed"),
    [
        ("booth?players=1", "players", "2 to 10"),
        ("booth?draws=11", "draws", "2 to 10"),
        ("booth?seat=3", "seat", "1 to 2"),
        ("booth?opponents=cutoff-2", "opponents", "0 to 1"),
        ("booth?opponents=minimum", "opponents", "average-chaser"),
        ("dice?sides=101", "sides", "2 to 100"),
        ("dice?rolls=0", "rolls", "1 to 100"),
        ("dice?cost=7", "cost", "$0 to $6"),
        ("dice?mode=poker", "mode", "cash or duel"),
        ("dice?mode=duel&rolls=21", "rolls", "2 to 20"),
        ("dice?mode=duel&cost=1", "cost", "Set the cost to 0"),
        ("pot?players=7", "players", "2 to 6"),
        ("pot?target=4", "target", "5 to 100"),
        ("pot?target=30&start=30", "start", "1 to 29"),
        ("pot?target=99&opponents=logit", "opponents", "all-but-one"),
    ],
)
def test_rules_out_of_range_name_the_range(key, field, allowed):
    with pytest.raises(InputError) as refusal:
        Setup.from_key(key)
    assert refusal.value.field == field
    assert allowed in refusal.value.message


def test_no_choice_of_rules_can_grow_a_cache_without_bound():
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(engine.__path__, "engine.")]
    members = [member for module in modules for member in vars(module).values()]
    members += [
        getattr(kind, name) for kind in members if isinstance(kind, type) for name in vars(kind) if name[0] != "_"
    ]
    caches = {member for member in members if hasattr(member, "cache_info")}
    assert Setup.from_key in caches
    for cached in caches:
        takes_arguments = cached.__wrapped__.__code__.co_argcount > 0
        assert not takes_arguments or cached.cache_info().maxsize in range(1, 1025), cached
