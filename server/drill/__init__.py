"""Drills: quick positions, a streak and a test."""
