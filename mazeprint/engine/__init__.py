"""What is worked out about a maze, and may be retuned: its route, effort, level and size."""
