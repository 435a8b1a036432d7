"""A maze as an illustrated page. docs/maintainers/scenes.md describes the method."""
