"""Measuring strategies: simulation, tournaments and trials."""
