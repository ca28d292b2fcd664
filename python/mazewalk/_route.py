"""A route that the checker has passed."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._drawing import Drawable
from ._values import Cell


class Route(Drawable):
    """Moves that enter no cell twice and keep the rules. Questions return one, and `Maze.check` makes one.

    It is immutable, prints as its moves, and equals any route with the same start and moves.
    """

    __slots__ = ("_maze", "_positions", "_route")

    def __init__(self, maze: _native.Maze, route: _native.Route) -> None:
        self._maze = maze
        self._route = route
        self._positions: NDArray[np.int64] | None = None

    @property
    def steps(self) -> int:
        """The number of moves."""
        return self._route.steps()

    @property
    def moves(self) -> str:
        """The moves, as the letters U, D, L and R."""
        return self._route.moves()

    @property
    def positions(self) -> NDArray[np.int64]:
        """The row and column of each cell, ends included: a read-only array of shape (steps + 1, 2)."""
        if self._positions is None:
            self._positions = np.frombuffer(self._route.positions(), np.int64).reshape(-1, 2)
        return self._positions

    @property
    def start(self) -> Cell:
        """The first cell."""
        return self._route.start()

    @property
    def end(self) -> Cell:
        """The last cell: for a loop, the first again."""
        return self._route.end()

    def __eq__(self, other: object) -> bool:
        return self._route == other._route if isinstance(other, Route) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._route)

    def __str__(self) -> str:
        return self.moves

    def __repr__(self) -> str:
        moves = self.moves if self.steps <= 60 else f"{self.moves[:57]}..."
        return f"<Route from {self.start}, steps={self.steps}, moves={moves!r}>"

    def __getstate__(self) -> tuple[_native.Maze, Cell, str]:
        return self._maze, self.start, self.moves

    def __setstate__(self, state: tuple[_native.Maze, Cell, str]) -> None:
        self._maze, self._route, self._positions = state[0], _native.check_moves(*state, None), None

    def _picture(self, png: bool) -> bytes:
        return self._route.picture(self._maze, png)
