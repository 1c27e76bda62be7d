"""Play my deal: a link that gives a friend the same luck, and their decisions side by side."""
