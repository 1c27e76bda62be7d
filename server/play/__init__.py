"""Playing rounds at a table, alone or in a class."""
