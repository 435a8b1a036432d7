"""Reads and solves mazes that were made elsewhere."""
