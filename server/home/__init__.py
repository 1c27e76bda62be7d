"""The home page: one thing to press for a newcomer, and the way back in for everyone else."""
