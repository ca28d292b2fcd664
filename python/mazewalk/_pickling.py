"""A native maze pickles as bits, or with terrain as its text, and only once for all the routes through it."""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _native
from ._terms import Terms
from ._values import Cell


def pack(maze: _native.Maze) -> tuple[Callable[..., _native.Maze], tuple[object, ...]]:
    if maze.has_terrain():
        return parse, (maze.text(),)
    planes = maze.walls(), maze.thin_walls(False), maze.thin_walls(True)
    bits = (np.packbits(np.frombuffer(cells, np.uint8)).tobytes() if 1 in cells else b"" for cells in planes)
    return unpack, (maze.shape(), *bits, maze.terms(), maze.steps())


def parse(text: str) -> _native.Maze:
    """Stored pickles name this function, so it keeps its place and its arguments."""
    return _native.parse(text.encode(), [])[0]


def unpack(
    shape: Cell, walls: bytes, right: bytes, below: bytes, stored: Any, steps: int | None = None
) -> _native.Maze:
    """The same holds here. Version 0.1 stored the first seven terms as a tuple, with one cell or None for each end."""

    def cells(bits: bytes, count: int) -> bytes:
        return np.unpackbits(np.frombuffer(bits, np.uint8), count=count).tobytes() if bits else b""

    if isinstance(stored, tuple):
        start, goal, *rules = stored
        terms = Terms([start] if start else [], [goal] if goal else [], *rules)
    else:
        terms = Terms(**stored)
    rows, columns = shape
    thin = cells(right, rows * (columns - 1)), cells(below, (rows - 1) * columns)
    maze = _native.Maze(cells(walls, rows * columns) or bytes(rows * columns), columns, *thin, terms)
    return maze if steps is None else maze.with_steps(steps)


def register() -> None:
    copyreg.pickle(_native.Maze, pack)
