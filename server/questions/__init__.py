"""The three questions that can be asked of any graded move, and the analysis board. They store nothing."""
