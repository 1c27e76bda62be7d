"""Comparing a freshly built book with the shipped one."""

import json

import pytest

from engine.pot import book


def assert_as_shipped(path, tables):
    """The same bets, found the same way. The last digits of a mixture depend on the processor's BLAS kernel."""
    built, shipped = _entries(path), _entries(book.PATH)
    assert list(built) == list(tables)
    for table, entry in built.items():
        bets = [pytest.approx(bet, abs=1e-9) for bet in shipped[table]["bets"]]
        assert entry == shipped[table] | {"bets": bets}


def _entries(path):
    entries = map(json.loads, path.read_text().splitlines())
    return {book.BookKey(entry["players"], entry["target"], entry["kind"]): entry for entry in entries}
