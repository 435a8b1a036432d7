"""Mazes of open and walled squares, which is what text, workbooks and bitmaps are read as."""
