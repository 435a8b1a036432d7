"""The drawn maze: its figure, its size in a box, its marks and its route."""
