"""A page of puzzles: its paper, and the words round the mazes."""
