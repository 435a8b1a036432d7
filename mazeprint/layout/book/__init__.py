"""A book: what goes on which page, and how the pages are bound."""
