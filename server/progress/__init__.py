"""A player's progress, and what they can do with their data."""
