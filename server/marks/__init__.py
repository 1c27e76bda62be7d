"""Marks: the teacher's grid and gradebook, and a student's own work."""
