"""How close the estimates that a player can make in their head come. Run as `python -m benchmarks.estimates`."""

from tests.support import estimates


def main() -> None:
    titles = ("Picks best", "Worst cost", "Error, stop", "Error, go on")
    print(f"{'':6}", *(f"{title:>12}" for title in titles))
    for name, measure in {"Booth": estimates.booth, "Duel": estimates.duel, "Cash": estimates.cash}.items():
        print(f"{name:6}", *(f"{share:12.1%}" for share in measure()))
    tables = [estimates.lap_rule_costs(*table) for table in estimates.POT_TABLES]
    print(f"\nThe lap rule's cost on {len(tables)} tables")
    print(f"On average over the pots, at the worst table: {max(costs.mean() for costs in tables):.2%}")
    print(f"At the worst pot: {max(costs.max() for costs in tables):.2%}")


if __name__ == "__main__":
    main()
