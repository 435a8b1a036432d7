"""Solves mazes in pictures and scans, as docs/maintainers/solving-pictures.md describes."""
