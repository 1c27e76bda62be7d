"""Grading decisions: verdicts, the ledger, accuracy, and a round in play."""
