"""The worksheet of each lesson, with its key, and those of homework tasks."""
