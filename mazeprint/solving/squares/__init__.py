"""Mazes of open and walled squares. Text, workbooks and bitmaps are all read as these."""
