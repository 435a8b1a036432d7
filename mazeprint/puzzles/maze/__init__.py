"""The plain maze: find the way from the start to the finish."""

from mazeprint.options.kinds import Kind

KIND = Kind("maze", number=0)
