"""Text to glyph outlines, from fonts that install with the package: the same on any machine."""
