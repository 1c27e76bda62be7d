"""The roster of a class: importing it, seat cards, and merging two seats."""
