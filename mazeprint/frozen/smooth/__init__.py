"""Smooth outlines: a picture as art, and a grid clipped to it. See docs/maintainers/shapes.md."""
