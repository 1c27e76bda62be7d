"""Higher or lower: a whole game that gives only what is required. It is registered in the tests alone."""
