"""The daily five."""
