"""Looking back: replays of rounds, the list of mistakes, and trying them again."""
