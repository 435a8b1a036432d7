"""Mazes that come as pixels: pictures, scans and the pages of a PDF."""
