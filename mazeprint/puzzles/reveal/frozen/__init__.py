"""What the puzzle of a recipe depends on."""
