"""From a recipe to a solved maze. Nothing here knows of files, paper or text."""
