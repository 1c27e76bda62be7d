from collections import Counter

from engine.core.deal import Chance, SeededDeal, fingerprint


def test_a_draw_is_the_first_52_bits_of_hmac_sha256():
    """Test case 2 of RFC 4231."""
    assert SeededDeal("Jefe").draw(Chance("what do ya want for nothing?")) == 0x5BDCC146BF607 / 2**52


def test_the_fingerprint_is_sha256():
    assert fingerprint("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_a_die_is_fair():
    die = Chance("seat 1 roll 1", 6)
    counts = Counter(die.side(SeededDeal(str(seed)).draw(die)) for seed in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # Chi-squared, 1 in 1,000.


def test_the_extreme_draws_land_on_the_die():
    assert [Chance("roll", 100).side(fraction) for fraction in (0, 1 - 2**-52)] == [1, 100]
