"""A route that the checker has passed."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._drawing import Drawable
from ._values import Cell


class Route(Drawable):
    """Moves that keep the rules, and enter no cell twice unless those allow it.

    Questions return one, and `Maze.check` makes one. It is immutable, prints as its moves or else its positions, and
    equals any route with the same cells, cost and reward.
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
    def cost(self) -> float:
        """What it costs to enter its cells after the first."""
        return self._route.cost()

    @property
    def reward(self) -> int:
        """What its cells give, once each."""
        return self._route.reward()

    @property
    def moves(self) -> str:
        """The moves, as the letters U, D, L and R. With diagonals or jumps there is no such attribute."""
        if not self._route.has_moves():
            raise AttributeError("diagonals and jumps have no letters: use the route's positions")
        return self._route.text()

    @property
    def positions(self) -> NDArray[np.int64]:
        """The start, and where each move ends: a read-only array of rows and columns, of shape (steps + 1, 2)."""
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
        return self._route.text()

    def __repr__(self) -> str:
        name, text = "moves" if self._route.has_moves() else "positions", str(self)
        return (
            f"<Route from {self.start}, steps={self.steps}, {name}={text if len(text) <= 60 else text[:57] + '...'!r}>"
        )

    def __getstate__(self) -> tuple[_native.Maze, Cell, str | list[Cell]]:
        return self._maze, self.start, self._written()

    def __setstate__(self, state: tuple[_native.Maze, Cell, str | list[Cell]]) -> None:
        self._maze, self._route, self._positions = state[0], followed(*state, None), None

    def _written(self) -> str | list[Cell]:
        return self.moves if self._route.has_moves() else [(row, column) for row, column in self.positions.tolist()]

    def _picture(self, png: bool) -> bytes:
        return self._route.picture(self._maze, png)


def followed(maze: _native.Maze, start: Cell, written: str | list[Cell], steps: int | None) -> _native.Route:
    """The route that these moves from the start, or these positions, make."""
    if isinstance(written, str):
        return _native.check_moves(maze, start, written, steps)
    return _native.check_positions(maze, written, steps)
