"""A native maze pickles as bits, and only once for all the routes through it."""

from __future__ import annotations

import copyreg
from collections.abc import Callable

import numpy as np

from . import _native
from ._values import Cell


def pack(maze: _native.Maze) -> tuple[Callable[..., _native.Maze], tuple[object, ...]]:
    planes = maze.walls(), maze.thin_walls(False), maze.thin_walls(True)
    bits = (np.packbits(np.frombuffer(cells, np.uint8)).tobytes() if 1 in cells else b"" for cells in planes)
    return unpack, (maze.shape(), *bits, maze.terms(), maze.steps())


def unpack(
    shape: Cell, walls: bytes, right: bytes, below: bytes, terms: _native._Terms, steps: int | None = None
) -> _native.Maze:
    """Stored pickles name this function, so it keeps its place and its arguments."""

    def cells(bits: bytes, count: int) -> bytes:
        return np.unpackbits(np.frombuffer(bits, np.uint8), count=count).tobytes() if bits else b""

    rows, columns = shape
    thin = cells(right, rows * (columns - 1)), cells(below, (rows - 1) * columns)
    maze = _native.Maze(cells(walls, rows * columns) or bytes(rows * columns), columns, *thin, terms)
    return maze if steps is None else maze.with_steps(steps)


def register() -> None:
    copyreg.pickle(_native.Maze, pack)
