"""Helping people learn: lessons, habits, diagnosis, drills, plans and the lab's exhibits."""
