"""Mazes and words placed on pages, in millimetres from the top left."""
