"""The maze, and the questions about it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import Drawable
from ._errors import Undecided
from ._limits import DEFAULT_LIMITS, Limits, limits_of, refuse_unknown
from ._reading import Settings, checked
from ._route import Route
from ._terms import Question, Terms
from ._values import Cell, CellLike, End, cell, encoded, end, flags, seed_or_random, table, whole, whole_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Maze(Drawable):
    """A rectangle of open cells and walls, with a start and a goal. It is immutable, comparable and picklable.

    `Maze(text)` reads any text format, or the bytes of a picture; its keywords are those of `read`.

    Every question takes these keywords:

        start, goal: A pair (row, column) in place of the maze's own end, or "any" for any open cell.
        all_cells: Only routes that enter every open cell.
        via: Only routes that enter these cells; with `in_order`, in that order.
        at: Only routes that are at each cell after its number of steps, as in {(1, 1): 4}.
        loop: Only routes that come back to the start. There is no goal.
        time_limit, memory_limit: In seconds and in bytes. Reaching one raises `Undecided`.
        threads: The most to use. The default is all cores.
        progress: A function that gets a `Progress` up to ten times a second, on the calling thread.
    """

    __slots__ = ("_maze", "_note", "_several", "_text", "_walls")

    _maze: _native.Maze
    _note: str | None
    # The goals, if more than one is marked.
    _several: list[Cell]
    # The text that shows those goals.
    _text: str | None
    _walls: NDArray[np.bool_] | None

    def __init__(self, text: str | bytes, **settings: Unpack[Settings]) -> None:
        self.__setstate__(_native.parse(encoded(text), checked(settings)))

    @classmethod
    def from_array(
        cls,
        walls: ArrayLike,
        start: End | None = None,
        goal: End | None = None,
        *,
        walls_right: ArrayLike | None = None,
        walls_below: ArrayLike | None = None,
    ) -> Maze:
        """A maze from an array or nested lists, in which true or non-zero is a wall. The array is copied.

        The ends default to the top left and the bottom right. `walls_right`, of shape (rows, columns - 1), and
        `walls_below`, of shape (rows - 1, columns), put thin walls between neighbours.
        """
        cells = flags("walls", walls)
        rows, columns = cells.shape
        if cells.size == 0:
            raise ValueError(f"walls is empty: its shape is {cells.shape}")
        terms = Terms(
            (0, 0) if start is None else end("start", start),
            (rows - 1, columns - 1) if goal is None else end("goal", goal),
        )
        right = _thin_walls("walls_right", walls_right, (rows, columns - 1))
        below = _thin_walls("walls_below", walls_below, (rows - 1, columns))
        return cls._of((_native.Maze(cells.tobytes(), columns, right, below, terms), None, [], None))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._maze.shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only array that is true at the walls."""
        if self._walls is None:
            self._walls = table(self._maze.walls(), self.shape)
        return self._walls

    @property
    def walls_right(self) -> NDArray[np.bool_]:
        """Where a thin wall parts an open cell from the open cell to its right. Each use makes a new array."""
        return table(self._maze.thin_walls(False), (self.shape[0], self.shape[1] - 1))

    @property
    def walls_below(self) -> NDArray[np.bool_]:
        """Where a thin wall parts an open cell from the open cell below it. Each use makes a new array."""
        return table(self._maze.thin_walls(True), (self.shape[0] - 1, self.shape[1]))

    @property
    def start(self) -> Cell | None:
        """The row and column of the start, or None if it is free."""
        return self._maze.terms()[0]

    @property
    def goal(self) -> Cell | None:
        """The row and column of the goal, or None if it is free or several are marked."""
        return None if self._several else self._maze.terms()[1]

    @property
    def goals(self) -> list[Cell]:
        """Every goal that is marked. `reach` and `shortest` take the nearest, and other questions need `goal=`."""
        return [goal] if (goal := self.goal) else list(self._several)

    @property
    def steps(self) -> int | None:
        """The steps that its file asks for, by a line `steps T` or a judge's header. It is the default of `exact`."""
        return self._maze.steps()

    @property
    def note(self) -> str | None:
        """What had to be inferred to read it, such as which entry is the wall."""
        return self._note

    def reach(self, **question: Unpack[Question]) -> bool:
        """Whether there is a route."""
        return _native.reach(*self._posed(question, to_nearest=True))

    def reachable(self, *, start: CellLike | None = None, **limits: Unpack[Limits]) -> NDArray[np.bool_]:
        """A read-only array that is true at the cells that the start can reach, whatever the rules."""
        refuse_unknown(limits, Limits.__optional_keys__)
        source = self.start if start is None else cell("start", start)
        if source is None:
            raise ValueError("the start is free: give start=(row, column)")
        return table(_native.reachable(self._maze.with_terms(Terms(source, source)), limits_of(limits)), self.shape)

    def solve(self, **question: Unpack[Question]) -> Route:
        """Any route that keeps the rules, or `NoRoute`."""
        maze, limits = self._posed(question)
        return Route(maze, _native.solve(maze, limits))

    def shortest(self, **question: Unpack[Question]) -> Route:
        """A shortest route, or `NoRoute`."""
        maze, limits = self._posed(question, to_nearest=True)
        return Route(maze, _native.shortest(maze, limits))

    def exact(
        self, steps: SupportsIndex | None = None, *, seed: SupportsIndex | None = None, **question: Unpack[Question]
    ) -> Route:
        """A route of exactly that many steps, or `NoRoute`. With a seed, a wandering one that differs by seed."""
        maze, limits = self._posed(question)
        if (wanted := self.steps if steps is None else steps) is None:
            raise TypeError("give the steps: this maze asks for no number of its own")
        return Route(maze, _native.exact(maze, limits, whole("steps", wanted), whole_or_none("seed", seed)))

    def longest(self, **question: Unpack[Question]) -> Route:
        """A route that is proven longest, or `NoRoute`. `Undecided` has the best `route` and an `upper_bound`."""
        maze, limits = self._posed(question)
        error, found, upper_bound = _native.longest(maze, limits)
        route = None if found is None else Route(maze, found)
        if isinstance(error, Undecided):
            error.route, error.upper_bound = route, upper_bound
        if error is not None:
            raise error
        assert route is not None
        return route

    def lengths(self, **question: Unpack[Question]) -> list[int]:
        """Every number of steps that has a route, ascending. `Undecided` has `lengths` and `undecided`."""
        error, found, undecided = _native.lengths(*self._posed(question))
        if isinstance(error, Undecided):
            error.lengths, error.undecided = found, undecided
            raise error
        return found

    def routes(self, steps: SupportsIndex | None = None, **question: Unpack[Question]) -> Iterator[Route]:
        """The routes, each once, shortest first, found as they are taken. The time limit counts from this call."""
        maze, limits = self._posed(question)
        return (Route(maze, route) for route in _native.routes(maze, limits, whole_or_none("steps", steps)))

    def sample(
        self,
        number: SupportsIndex = 1,
        *,
        steps: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        **question: Unpack[Question],
    ) -> list[Route]:
        """Routes drawn independently and uniformly, or `NoRoute`. Without a seed they differ on each call."""
        maze, limits = self._posed(question)
        wanted = whole_or_none("steps", steps), whole("number", number), seed_or_random(seed)
        drawn: list[Route] = []
        try:
            drawn.extend(Route(maze, route) for route in _native.sample(maze, limits, *wanted))
        except Undecided as error:
            error.routes = drawn
            raise
        return drawn

    def count(
        self, steps: SupportsIndex | None = None, *, modulus: SupportsIndex | None = None, **question: Unpack[Question]
    ) -> int:
        """The number of routes, or of those of that many steps. With a modulus, its remainder, which is quicker."""
        wanted = whole_or_none("steps", steps), whole_or_none("modulus", modulus, least=1)
        return int.from_bytes(_native.count(*self._posed(question), *wanted), "little")

    def count_by_length(self, *, modulus: SupportsIndex | None = None, **question: Unpack[Question]) -> dict[int, int]:
        """The number of routes for each number of steps that has any, ascending."""
        counts = _native.count_by_length(*self._posed(question), whole_or_none("modulus", modulus, least=1))
        return {steps: int.from_bytes(count, "little") for steps, count in counts}

    def count_by_cell(
        self, steps: SupportsIndex | None = None, *, modulus: SupportsIndex | None = None, **question: Unpack[Question]
    ) -> NDArray[Any]:
        """The number of routes through each cell. The array holds Python ints, of any size: its dtype is object."""
        wanted = whole_or_none("steps", steps), whole_or_none("modulus", modulus, least=1)
        counts = _native.count_by_cell(*self._posed(question), *wanted)
        by_cell = np.zeros(self.shape, object)
        if counts is not None:
            by_cell[~self.walls] = np.array([int.from_bytes(count, "little") for count in counts], object)
        return by_cell

    def check(
        self,
        moves: str | Route | Iterable[CellLike],
        *,
        steps: SupportsIndex | None = None,
        **question: Unpack[Question],
    ) -> Route:
        """The route that these moves or positions make, or `NoRoute`, whose `move` is the first bad one."""
        maze, length = self._posed(question)[0], whole_or_none("steps", steps)
        if isinstance(moves, Route):
            return Route(maze, _native.check_moves(maze, moves.start, moves.moves, length))
        if not isinstance(moves, str):
            return Route(maze, _native.check_positions(maze, [cell("each position", at) for at in moves], length))
        if (start := maze.terms()[0]) is None:
            raise ValueError("moves do not say where they begin: give start=(row, column), or positions")
        return Route(maze, _native.check_moves(maze, start, moves, length))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self._maze == other._maze and set(self._several) == set(other._several)

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goal, self.walls.tobytes()))

    def __str__(self) -> str:
        """Text that reads back as the same maze, with its ends and rules."""
        return self._text if self._several and self._text else self._maze.text()

    def __repr__(self) -> str:
        goal = f"{len(self.goals)} goals" if self._several else self.goal or "any cell"
        return f"<Maze of {self.shape[0]}x{self.shape[1]} from {self.start or 'any cell'} to {goal}>"

    def __getstate__(self) -> _native._Read:
        return self._maze, self._note, self._several, self._text

    def __setstate__(self, state: _native._Read) -> None:
        self._maze, self._note, self._several, self._text = state
        self._walls = None

    @classmethod
    def _of(cls, state: _native._Read) -> Maze:
        maze = cls.__new__(cls)
        maze.__setstate__(state)
        return maze

    def _picture(self, png: bool) -> bytes:
        return self._maze.picture(png)

    def _posed(self, question: Question, to_nearest: bool = False) -> tuple[_native.Maze, _native.Limits]:
        """The maze with the question's ends and rules, and the question's limits."""
        if not question and not self._several:
            return self._maze, DEFAULT_LIMITS
        refuse_unknown(question, Question.__optional_keys__)
        limits = limits_of(question)
        if not self._several and Limits.__optional_keys__.issuperset(question):
            return self._maze, limits
        terms = Terms(*self._maze.terms()).amended(question)
        maze = self._maze.with_terms(terms)
        if self._several and question.get("goal") is None and not terms.loop:
            # The nearest goal need not be the best one under rules.
            if not to_nearest or terms.has_rules():
                raise ValueError(f"{len(self.goals)} goals are marked: choose one with goal=, such as {self.goals[0]}")
            if nearest := _native.nearest(maze, limits, self.goals):
                maze = maze.with_terms(terms._replace(goal=nearest))
        return maze, limits


def read(path: str | bytes | os.PathLike[str] | os.PathLike[bytes], **settings: Unpack[Settings]) -> Maze:
    """The maze in a file of any format that the command line reads, text or picture.

    A file that could be two mazes raises a `ValueError` that names the keyword for each.

    Keywords:
        start, goal: A pair (row, column), or "any". The default is the file's marks, else its two openings, else the
            top left and the bottom right.
        format: The format's name, where it should not be detected. "zip", "numbrix" and "hidato" bring their rules.
        walls: The characters, or the entry of a matrix, that are walls.
        start_mark, goal_mark: The symbol, or the entry of a matrix, that marks that end.
        cell_size: The pixels on the side of a cell, in a picture that is nothing but cells.
        coloured: "wall" or "floor": what a picture's cells of a further colour are.
    """
    return Maze._of(_native.read(os.fsdecode(path), checked(settings)))


def _thin_walls(name: str, walls: ArrayLike | None, shape: tuple[int, int]) -> bytes:
    if walls is None:
        return b""
    cells = flags(name, walls)
    if cells.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, an entry between each two cells, not {cells.shape}")
    return cells.tobytes()
