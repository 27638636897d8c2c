"""Lessons: their format, their runner and the course itself."""
