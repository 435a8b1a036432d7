"""Books and class sets: from what is asked for to the files that are written."""
