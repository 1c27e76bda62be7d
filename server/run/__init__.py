"""Runs: a path of rivals to beat with three lives."""
