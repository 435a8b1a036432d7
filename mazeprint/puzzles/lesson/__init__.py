"""Lessons: the maze that carries one, the size that a level gives it, and the search for it."""
