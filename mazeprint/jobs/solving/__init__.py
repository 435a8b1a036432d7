"""From a file of any kind to the routes through its mazes."""
