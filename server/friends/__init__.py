"""A table of our own: friends play each other at a class's tables, with no teacher."""
