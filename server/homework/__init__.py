"""Homework: setting it, doing it, and making up a live activity."""
