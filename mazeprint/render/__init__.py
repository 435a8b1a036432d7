"""Pages and mazes as files."""
