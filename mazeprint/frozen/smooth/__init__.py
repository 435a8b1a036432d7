"""Smooth outlines: a picture as bitmaps, and a grid clipped to them.

art      the picture, as its filled shape (figure), its lines (ink) and the space between (free)
tile     a square, hexagon or triangle of the whole grid
pencil   the radius of a disc that has to fit through every corridor
floor    the part of the free space that this disc can reach
cell     the floor of one tile, with any small pieces of its neighbours
hub      the point in a cell that routes pass through
door     a possible passage between two cells
gate     a possible opening in the outline

docs/maintainers/shapes.md gives the method.
"""
