"""From a lesson and a carved maze to the labels of its boxes."""
