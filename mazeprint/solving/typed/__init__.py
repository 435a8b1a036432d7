"""Mazes that come as text: grids of values, drawings in characters, and our own JSON."""
