"""Smooth outlines: a picture as art, and a grid clipped to it. docs/pictures.md has the method."""
