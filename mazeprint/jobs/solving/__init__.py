"""Solves the mazes in a file of any kind, and prints the keys of whole pages."""
