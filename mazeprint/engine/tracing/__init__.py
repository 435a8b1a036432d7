"""A smooth maze as lines and areas to draw. No ID depends on it, so it may use floats."""
