"""Text and pictures as bitmaps to cut a grid to. Printed IDs depend on every pixel."""
