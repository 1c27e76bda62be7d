"""Legs of the tour, one file for each part of the product."""
