"""From a printed ID to its maze: all that an ID depends on, and nothing else.

What this package does for an existing recipe may NEVER change. It is only added to: a better
method is a new name, a new optional field or a new edition. It imports nothing of ours but
`errors`, and tests/frozen holds it to the mazes that people have printed.
"""
