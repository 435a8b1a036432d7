"""Mazes made elsewhere: read, solved, and described for the page."""
