"""What a teacher would otherwise need a terminal for: letting phones in, checking that they get in, backup and Quit."""
