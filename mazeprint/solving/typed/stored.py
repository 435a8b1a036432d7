"""A maze as its JSON holds it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mazeprint.frozen.tilings import TILINGS
from mazeprint.options.fields import OneOf

Coordinate = Annotated[float, Field(ge=0, le=1e7)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Wall = Annotated[list[Coordinate], Field(min_length=4, max_length=6)]
Line = Annotated[list[tuple[Coordinate, Coordinate]], Field(min_length=2)]


class StoredMaze(BaseModel):
    format: Literal[1]
    grid: Annotated[str, OneOf(TILINGS)] = "square"
    cells: list[tuple[Coordinate, Coordinate]] = Field(min_length=2)
    passages: list[tuple[Index, Index]]
    walls: list[Wall] = Field(min_length=1)
    entrance: Index
    exit: Index
    gaps: list[Wall] = Field([], max_length=2)
    outline: list[Line] = []
    filled: list[Index] = []
    ends: list[tuple[Coordinate, Coordinate]] = Field([], max_length=2)
    doors: list[tuple[Index, Index, Coordinate, Coordinate]] = []
    crossings: list[Index] = []
    labels: list[str] = []
