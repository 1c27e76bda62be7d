"""Every reason for a bet is true and points the way of the exact worths. The check tosses the coins one by one."""

import random
import re
from collections import Counter
from functools import cache

import pytest

import engine
from engine.coaching import coach
from engine.core.setup import Setup
from engine.pot.game import Pot

FIGURE = r"((?:under |over )?[\d.]+\d|(?:under |over )?\d)"
SHARE = rf"{FIGURE} of (\d+) (?:ways|laps)"
FULL = r"Bet {bet} {brings} in (\d+) of the (\d+) ways the coins can fall, against (\d+)\."
LONGEST_WHY = 180
NEAR = 1e-12


def pasted(target, seed):
    """A table that mixes two bets, unevenly, at about half of the pots."""
    rng = random.Random(seed)
    drawn = (sorted({rng.randint(1, pot) for _ in range(rng.randint(1, 2))}) for pot in range(1, target))
    return "table-" + "-".join("x0.3_".join(map(str, bets)) for bets in drawn)


def any_bet(target):
    return "table-" + "-".join("_".join(map(str, range(1, pot + 1))) for pot in range(1, target))


SETUPS = [
    Setup(Pot()),
    Setup(Pot(), "logit", 1),
    Setup(Pot(), "finish-from-67", 2),
    Setup(Pot(2, 3, 9)),
    Setup(Pot(2, 10, 50), "all-but-one", 1),
    Setup(Pot(3, 2, 5), "minimum"),
    Setup(Pot(3, 6, 30), "minimum"),
    Setup(Pot(3, 4, 16), any_bet(16)),
    Setup(Pot(3, 6, 30), pasted(30, 1)),
    Setup(Pot(4, 4, 20), pasted(20, 2), 3),
    Setup(Pot(4, 10, 50), "leave-two"),
    Setup(Pot(5, 12, 60), seat=2),
    Setup(Pot(6, 8, 40)),
    Setup(Pot(8, 4, 20), "all-but-one"),
]
every_setup = pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: setup.key[:70])


class Coins:
    """The laps and risks of a setup, from its rivals' choices and the worths alone."""

    def __init__(self, setup):
        self.setup = setup
        self.game = setup.game
        self.after = cache(self._after)
        self.worths = {pot: setup.analysis.values(self.view(pot)) for pot in range(1, self.game.target)}
        self.risk = {pot: 1 - max(worths.values()) for pot, worths in self.worths.items()}

    def view(self, pot):
        return self.game.view_at({"pot": pot}, self.setup.seat)

    def back(self, pot, bet):
        return self.after(pot, bet, self.game.players - 1)

    def _after(self, pot, bet, rivals):
        back = Counter()
        for landed in (pot - bet, pot + bet):
            if not 0 < landed < self.game.target:
                continue
            if not rivals:
                back[landed] += 0.5
                continue
            for reply, chance in self.game.choose(self.setup.opponents, self.view(landed)).items():
                for end, share in self.after(landed, int(reply), rivals - 1).items():
                    back[end] += chance * share / 2
        return back

    def counts(self, pot, bet):
        back = self.back(pot, bet)
        return {"returns": back.total(), "last": back[1]}

    def danger(self, pot, bet):
        back = self.back(pot, bet)
        return (back.total() + 2 * back[1]) * 2**self.game.players

    def others(self, pot, bet):
        return {end: chance for end, chance in self.back(pot, bet).items() if end > 1}

    def other_risk(self, pot, bet):
        others = self.others(pot, bet)
        return sum(chance * self.risk[end] for end, chance in others.items()) / sum(others.values())

    def quotes(self, figure, total, chance):
        bound, _, text = figure.rpartition(" ")
        true = chance * int(total)
        if int(total) != 100:
            return int(total) == 2**self.game.players and abs(float(text) - true) < NEAR
        if bound:
            return true < float(text) if bound == "under" else true > float(text)
        return abs(float(text) - true) <= 0.5 * 10 ** -len(text.partition(".")[2]) + 1e-7


class Reason:
    """A verdict's words. Each claim is struck out as it is read, so that none can go unchecked."""

    def __init__(self, why):
        self.left = re.sub(r"^Betting \d+ wins .*?(beats that|and betting \d+ wins [a-z ]*[\d.]+)\. ", "", why)

    def says(self, pattern):
        found = re.match(pattern, self.left)
        if found:
            self.left = self.left[found.end() :].strip()
        return found and (found.groups() or True)


def check_counts(coins, reason, counts):
    if reason.says(r"The game always ends before the pot comes back\."):
        assert counts["returns"] == 0
    elif said := reason.says(rf"The pot comes back in {SHARE}, and never as the last chip\."):
        assert coins.quotes(*said, counts["returns"])
        assert counts["last"] == 0
    else:
        returns, total, last = reason.says(rf"The pot comes back in {SHARE}, and as the last chip in {FIGURE}\.")
        assert coins.quotes(returns, total, counts["returns"])
        assert coins.quotes(last, total, counts["last"])


def check_best(coins, reason, pot, bet):
    own = coins.counts(pot, bet)
    check_counts(coins, reason, own)
    lower = [other for other in range(1, pot) if coins.danger(pot, other) < coins.danger(pot, bet) - 1e-9]
    if reason.says(r"All-in aside, no bet has less danger\."):
        assert not lower
    elif said := reason.says(r"Bet (\d+) has less danger, but loses more later\."):
        assert int(said[0]) in lower
        assert coins.worths[pot][said[0]] < coins.worths[pot][str(bet)]
    else:
        assert lower or not own["returns"]


def check_higher_count(coins, reason, pot, bet, best):
    """The name of the count that is said to be higher, if any, and what it is out of."""
    own = coins.counts(pot, bet)
    top = coins.counts(pot, best)
    for name, short in {"last": "brings the last chip back", "returns": "brings the pot back"}.items():
        brief = rf"Bet {bet} {short} in {SHARE}, against {FIGURE}\."
        said = reason.says(FULL.format(bet=bet, brings=short)) or reason.says(brief)
        if not said:
            continue
        more, total, fewer = said
        assert coins.quotes(more, total, own[name])
        assert coins.quotes(fewer, total, top[name])
        assert own[name] > top[name]
        assert more != fewer
        return name, total
    return None, None


def check_worse(coins, reason, pot, bet, best):
    own = coins.counts(pot, bet)
    top = coins.counts(pot, best)
    if bet == pot:
        said = reason.says(rf"Bet it all, and one tails loses the game\. Bet {best}, and .* comes back in {SHARE}\.")
        assert coins.quotes(*said, top["last"])
        return
    dangers = coins.danger(pot, bet), coins.danger(pot, best)
    higher, total = check_higher_count(coins, reason, pot, bet, best)
    if higher:
        other, words = ("returns", "fewer returns") if higher == "last" else ("last", "fewer last chips")
        if said := reason.says(rf"That outweighs [a-z ]+{words} \({FIGURE} against {FIGURE}\)\."):
            assert own[other] < top[other]
            assert coins.quotes(said[0], total, own[other])
            assert coins.quotes(said[1], total, top[other])
        elif said := reason.says(rf"Despite {words}, its danger is (\d+), against (\d+)\."):
            assert own[other] < top[other]
            assert tuple(map(int, said)) == dangers
            assert dangers[0] > dangers[1]
        else:
            assert own[other] >= top[other] - NEAR
            if said := reason.says(r"Its danger is (\d+), against (\d+)\."):
                assert tuple(map(int, said)) == dangers
                assert dangers[0] > dangers[1]
    else:
        (word,) = reason.says(rf"Bet {bet} has (more|less|the same) danger, \w+ later laps (?:count too|decide)\.")
        gap = dangers[0] - dangers[1]
        assert word == ("the same" if abs(gap) < 1e-9 else "more" if gap > 0 else "less")
        assert reason.left
    if said := reason.says(r"It brings back a (risky|safe) pot, (\d+), (more|less) often\."):
        kind, named, often = said
        assert (kind, often) in (("risky", "more"), ("safe", "less"))
        sign = 1 if kind == "risky" else -1
        assert sign * (coins.back(pot, bet)[int(named)] - coins.back(pot, best)[int(named)]) > 0
        assert sign * (coins.risk[int(named)] - coins.other_risk(pot, best)) > 0
        assert coins.other_risk(pot, bet) > coins.other_risk(pot, best)
    elif coins.others(pot, best):
        # The counts alone are blamed, so with pots as safe as the best bet's, most of the cost must remain.
        evened = own["last"] * coins.risk[1] + (own["returns"] - own["last"]) * coins.other_risk(pot, best)
        cost = coins.worths[pot][str(best)] - coins.worths[pot][str(bet)]
        assert evened - coins.risk[pot] >= cost / 2 - NEAR


@every_setup
@pytest.mark.slow
def test_every_reason_is_true_and_points_the_way_of_the_worths(setup):
    coins = Coins(setup)
    for pot in range(2, setup.game.target):
        best = [int(bet) for bet in coach.best_actions(coins.worths[pot], setup.game.scale)]
        assert pot not in best
        for bet in range(1, pot + 1):
            risk = (bet == pot) / 2 + sum(chance * coins.risk[end] for end, chance in coins.back(pot, bet).items())
            assert abs(1 - risk - coins.worths[pot][str(bet)]) < 1e-9
            why = setup.analysis.explain(coins.view(pot), str(bet))
            reason = Reason(why)
            check_best(coins, reason, pot, bet) if bet in best else check_worse(coins, reason, pot, bet, best[0])
            assert reason.left == "", why
            assert len(why) <= LONGEST_WHY, why


def leaves(branches):
    return [leaf for branch in branches for leaf in leaves(branch.branches) or [branch]]


@every_setup
def test_trees_and_hints_hold_the_lap(setup):
    coins = Coins(setup)
    for pot in range(2, setup.game.target, 3):
        bet = pot // 2
        counts = coins.counts(pot, bet)
        hint = setup.analysis.nudge(coins.view(pot))
        assert hint.startswith(f"Say you bet {bet}")
        check_counts(coins, Reason(hint[hint.index("The ") :]), counts)
        tree = setup.analysis.trees(coins.view(pot), str(bet))[0]
        check_counts(coins, Reason(tree.summary), counts)
        ends = leaves(tree.branches)
        assert len(ends) <= 8
        if tree.columns[-1].startswith("Of "):
            drawn = [(end.label, tree.columns[-1][3:]) for end in ends if end.note == "last chip"]
            halves = [setup.analysis.laps.back_from(handed).get(1, 0) / 2 for handed in (pot - bet, pot + bet)]
            assert sum(halves) == pytest.approx(counts["last"])
            assert all(coins.quotes(*said, half) for said, half in zip(drawn, filter(None, halves), strict=True))
        else:
            drawn = Counter(int(end.label) for end in ends if end.note in ("returns", "last chip"))
            assert drawn == {end: chance * 2**setup.game.players for end, chance in coins.back(pot, bet).items()}


def test_the_standard_opening():
    view = Pot().view_at({"pot": 20}, 0)
    analysis = Pot().analyse()
    assert analysis.explain(view, "10").endswith(
        "Bet 10 brings the last chip back in 4 of the 8 ways the coins can fall, against 2. "
        "Its danger is 15, against 10."
    )
    assert analysis.trees(view, "10")[0].summary.endswith("Its danger is 7 + 2 × 4 = 15.")
    assert {end.note for end in leaves(analysis.trees(view, "19")[0].branches) if end.label == "0"} == {"rival loses"}
    assert [tree.title for tree in analysis.trees(view, "10")] == ["Chosen: bet 10", "Best: bet 11"]
    assert [tree.title for tree in analysis.trees(view, "11")] == ["Best: bet 11"]


def test_the_library_gives_and_shows_the_laps():
    advice = engine.advise("pot", pot=20)
    laps = advice.counts["laps"].by_action
    eighths = {bet: (8 * laps[bet]["returns"], 8 * laps[bet]["last_chip"]) for bet in ("10", "11", "19")}
    assert eighths == {"10": (7, 4), "11": (6, 2), "19": (5, 3)}
    assert re.search(r"Returns +Last chip\n(.*\n){10}11 .* 75.0% +25.0%", repr(advice))
