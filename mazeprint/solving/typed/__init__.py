"""Readers of mazes that are not pictures: typed grids and drawings, workbooks, and our JSON."""
