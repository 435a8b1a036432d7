"""Text and pictures as stencils."""
