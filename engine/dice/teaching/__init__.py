"""The dice's lesson, tutor, lab and plan for a class."""
