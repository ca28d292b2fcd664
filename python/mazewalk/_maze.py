"""The maze, and the questions about it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._drawing import Drawable
from ._errors import NoRoute, Undecided
from ._limits import DEFAULT_LIMITS, Limits, limits_of, refuse_unknown
from ._reading import Settings, checked
from ._route import Route, followed
from ._terms import Question, Terms
from ._values import (
    Cell,
    CellLike,
    Ends,
    cell,
    costs_of,
    encoded,
    flags,
    rewards_of,
    seed_or_random,
    table,
    whole,
    whole_or_none,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

Folder = str | os.PathLike[str]


class Maze(Drawable):
    """A rectangle of open cells and walls, with a start and a goal. It is immutable, comparable and picklable.

    `Maze(text)` reads any text format, or the bytes of a picture; its keywords are those of `read`.

    Every question takes these keywords:

        start, goal: A pair (row, column) in place of the maze's own end, a list of pairs to start or end on any of
            them, or "any" for any open cell. The goal may be "edge", for any open cell on the edge but a start.
        all_cells: Only routes that enter every open cell.
        via: Only routes that enter these cells; with `in_order`, in that order.
        at: Only routes that are at each cell after its number of steps, as in {(1, 1): 4}.
        loop: Only routes that come back to the start. There is no goal.
        move_set: Some of the letters "UDLR", or "king", "octile", "knight" or "slide".
        corner_walls: The most walls beside a diagonal move: 0, 1 or 2.
        max_steps: Only routes of at most that many steps.
        revisit: Routes may enter cells again. Slides, keys and `break_walls` imply it.
        all_keys: Only routes that enter every key.
        break_walls: How often a route may enter a wall.
        time_limit, memory_limit: In seconds and in bytes. Reaching one raises `Undecided`.
        threads: The most to use. The default is all cores.
        progress: A function that gets a `Progress` up to ten times a second, on the calling thread.
    """

    __slots__ = ("_maze", "_note", "_walls")

    _maze: _native.Maze
    _note: str | None
    _walls: NDArray[np.bool_] | None

    def __init__(self, text: str | bytes, **settings: Unpack[Settings]) -> None:
        self.__setstate__(_native.parse(encoded(text), checked(settings)))

    @classmethod
    def from_array(
        cls,
        walls: ArrayLike,
        start: Ends | None = None,
        goal: Ends | Literal["edge"] | None = None,
        *,
        walls_right: ArrayLike | None = None,
        walls_below: ArrayLike | None = None,
        rewards: ArrayLike | None = None,
    ) -> Maze:
        """A maze from an array or nested lists, in which true or non-zero is a wall. The array is copied.

        The ends default to the top left and the bottom right. `walls_right`, of shape (rows, columns - 1), and
        `walls_below`, of shape (rows - 1, columns), put thin walls between neighbours. `rewards` has a whole number
        for each cell.
        """
        cells = flags("walls", walls)
        rows, columns = cells.shape
        right = _thin_walls("walls_right", walls_right, (rows, columns - 1))
        below = _thin_walls("walls_below", walls_below, (rows - 1, columns))
        maze = _native.Maze(cells.tobytes(), columns, right, below, _ends(rows, columns, start, goal))
        if rewards is not None:
            maze = maze.with_rewards(rewards_of(rewards, (rows, columns)).tobytes())
        return cls._of((maze, None))

    @classmethod
    def from_costs(
        cls, costs: ArrayLike, start: Ends | None = None, goal: Ends | Literal["edge"] | None = None
    ) -> Maze:
        """A maze from what it costs to enter each cell: a number from 0 to 1e100, or `inf` for a wall.

        The array is copied. The ends default to the top left and the bottom right.
        """
        cells = costs_of(costs)
        rows, columns = cells.shape
        terms = _ends(rows, columns, start, goal)
        return cls._of((_native.Maze.from_costs(cells.tobytes(), cells.itemsize, columns, terms), None))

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
        """The row and column of the start, or None if it is free or there are several."""
        return starts[0] if len(starts := self.starts) == 1 else None

    @property
    def goal(self) -> Cell | None:
        """The row and column of the goal, or None if it is free or there are several."""
        return goals[0] if len(goals := Terms.of(self._maze).goals) == 1 else None

    @property
    def starts(self) -> list[Cell]:
        """Every cell on which routes may start, unless that is free."""
        return list(Terms.of(self._maze).starts)

    @property
    def goals(self) -> list[Cell]:
        """Every goal. Several are for `reach`, `shortest`, `cheapest` and `solve`: other questions need `goal=`."""
        return self._maze.goals()

    @property
    def steps(self) -> int | None:
        """The steps that its file asks for, by a line `steps T` or a judge's header. It is the default of `exact`."""
        return self._maze.steps()

    @property
    def note(self) -> str | None:
        """What had to be inferred to read it, such as which entry is the wall."""
        return self._note

    def reach(self, *, certificate: Folder | None = None, **question: Unpack[Question]) -> bool:
        """Whether there is a route."""
        return _native.reach(*self._posed(question), certificate)

    def reachable(self, *, start: CellLike | None = None, **limits: Unpack[Limits]) -> NDArray[np.bool_]:
        """A read-only array that is true at the cells that the start can reach, whatever the rules."""
        refuse_unknown(limits, Limits.__optional_keys__)
        source = self.start if start is None else cell("start", start)
        if source is None:
            raise ValueError("there is no one start: give start=(row, column)")
        return table(_native.reachable(self._maze.with_terms(Terms([source], [source])), limits_of(limits)), self.shape)

    def solve(self, *, certificate: Folder | None = None, **question: Unpack[Question]) -> Route:
        """Any route that keeps the rules, or `NoRoute`."""
        maze, limits = self._posed(question)
        return Route(maze, _native.solve(maze, limits, certificate))

    def shortest(self, *, certificate: Folder | None = None, **question: Unpack[Question]) -> Route:
        """A shortest route, or `NoRoute`. `Undecided` has the best `route` and a `lower_bound`."""
        maze, limits = self._posed(question)
        return _best(maze, _native.shortest(maze, limits, certificate), "lower_bound")

    def cheapest(self, **question: Unpack[Question]) -> Route:
        """A route of least cost, or `NoRoute`. `Undecided` has the best `route` and a `lower_bound`."""
        maze, limits = self._posed(question)
        return _best(maze, _native.cheapest(maze, limits), "lower_bound")

    def richest(self, **question: Unpack[Question]) -> Route:
        """A route of most reward, or `NoRoute`. `Undecided` has the best `route` and an `upper_bound`."""
        maze, limits = self._posed(question)
        return _best(maze, _native.richest(maze, limits), "upper_bound")

    def distances(self, **question: Unpack[Question]) -> NDArray[np.float64]:
        """A read-only array of the least cost from a start to each cell, with `inf` where no move ends."""
        return np.asarray(_native.distances(*self._posed(question))).reshape(self.shape)

    def exact(
        self,
        steps: SupportsIndex | None = None,
        *,
        seed: SupportsIndex | None = None,
        certificate: Folder | None = None,
        **question: Unpack[Question],
    ) -> Route:
        """A route of exactly that many steps, or `NoRoute`. With a seed, a wandering one that differs by seed."""
        maze, limits = self._posed(question)
        if (wanted := self.steps if steps is None else steps) is None:
            raise TypeError("give the steps: this maze asks for no number of its own")
        return Route(
            maze, _native.exact(maze, limits, whole("steps", wanted), whole_or_none("seed", seed), certificate)
        )

    def longest(self, *, certificate: Folder | None = None, **question: Unpack[Question]) -> Route:
        """A route that is proven longest, or `NoRoute`. `Undecided` has the best `route` and an `upper_bound`."""
        maze, limits = self._posed(question)
        return _best(maze, _native.longest(maze, limits, certificate), "upper_bound")

    def verify(self, certificate: Folder, **question: Unpack[Question]) -> dict[str, int]:
        """What the certificate in that folder denies, such as `{"at_least": 8}`, or `{}` for every route.

        It raises `ValueError` if the claim or the proof does not hold, and `OSError` without `veripb` on the PATH.
        """
        return dict(_native.verify(*self._posed(question), certificate))

    def lengths(self, **question: Unpack[Question]) -> list[int]:
        """Every number of steps that has a route, ascending. `Undecided` has `lengths` and `undecided`."""
        error, found, undecided = _native.lengths(*self._posed(question))
        if isinstance(error, Undecided):
            error.lengths, error.undecided = found, undecided
        if error is not None and not isinstance(error, NoRoute):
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
            return Route(maze, followed(maze, moves.start, moves._written(), length))
        if not isinstance(moves, str):
            return Route(maze, _native.check_positions(maze, [cell("each position", at) for at in moves], length))
        if len(starts := Terms.of(maze).starts) != 1:
            raise ValueError("moves do not say where they begin: give start=(row, column), or positions")
        return Route(maze, _native.check_moves(maze, starts[0], moves, length))

    def __eq__(self, other: object) -> bool:
        return self._maze == other._maze if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goal, self.walls.tobytes()))

    def __str__(self) -> str:
        """Text that reads back as the same maze, with its ends, rules and terrain."""
        return self._maze.text()

    def __repr__(self) -> str:
        start, goal = (
            f"{len(cells)} {name}" if len(cells) > 1 else cells[0] if cells else "any cell"
            for cells, name in ((self.starts, "starts"), (self.goals, "goals"))
        )
        return f"<Maze of {self.shape[0]}x{self.shape[1]} from {start} to {goal}>"

    def __getstate__(self) -> _native._Read:
        return self._maze, self._note

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._maze, self._note, *more = state
        self._walls = None
        # Version 0.1 stored several goals beside the maze.
        if more and more[0]:
            self._maze = self._maze.with_terms(Terms.of(self._maze)._replace(goals=more[0]))

    @classmethod
    def _of(cls, state: _native._Read) -> Maze:
        maze = cls.__new__(cls)
        maze.__setstate__(state)
        return maze

    def _picture(self, png: bool) -> bytes:
        return self._maze.picture(png)

    def _posed(self, question: Question) -> tuple[_native.Maze, _native.Limits]:
        """The maze with the question's ends and rules, and the question's limits."""
        if not question:
            return self._maze, DEFAULT_LIMITS
        if misplaced := (question.keys() & Settings.__optional_keys__) - Question.__optional_keys__:
            raise TypeError(f"{min(misplaced)!r} says how to read a maze: give it to Maze() or read()")
        refuse_unknown(question, Question.__optional_keys__)
        if Limits.__optional_keys__.issuperset(question):
            return self._maze, limits_of(question)
        return self._maze.with_terms(Terms.of(self._maze).amended(question)), limits_of(question)


def read(path: str | bytes | os.PathLike[str] | os.PathLike[bytes], **settings: Unpack[Settings]) -> Maze:
    """The maze in a file of any format that the command line reads, text or picture.

        A file that could be two mazes raises a `ValueError` that names the keyword for each.

        Keywords:
    <<<<<<< HEAD
            start, goal: A pair (row, column), or "any". The default is the file's marks, else its two openings, else the
                top left and the bottom right.
            format: The format's name, where it should not be detected. "zip", "numbrix" and "hidato" bring their rules.
    =======
            start, goal: As for a question. The default is the file's marks, else its two openings, else the top left and
                the bottom right.
            format: The format's name, where it should not be detected. "zip" and "numbrix" bring their rules.
    >>>>>>> 768785f (tmp)
            walls: The characters, or the entry of a matrix, that are walls.
            start_mark, goal_mark: The symbol, or the entry of a matrix, that marks that end.
            cell_size: The pixels on the side of a cell, in a picture that is nothing but cells.
            coloured: "wall" or "floor": what a picture's cells of a further colour are.
            numbers: "cost" or "reward": what each number in the file is to its cell.
            cost, reward: What the cells with each mark cost or give, as in {"~": 5}.
            keys: "letters", or the door that each key opens, as in {"K": "G"}.
            arrows: The cells ^ v < > can be left only that way.
            grip: A mark, or a list of marks, on which a slide stops.
            via_mark: A mark, or a list of marks, whose cells routes must enter.
            move_set, corner_walls, max_steps, revisit, all_keys, break_walls: As for a question, but for all of them.
    """
    return Maze._of(_native.read(os.fsdecode(path), checked(settings)))


def _ends(rows: int, columns: int, start: Ends | None, goal: Ends | Literal["edge"] | None) -> Terms:
    return Terms([(0, 0)], [(rows - 1, columns - 1)]).amended({"start": start, "goal": goal})


def _best(maze: _native.Maze, answer: _native._Found, bound_name: str) -> Route:
    error, found, bound = answer
    route = None if found is None else Route(maze, found)
    if isinstance(error, Undecided):
        error.route = route
        setattr(error, bound_name, bound)
    if error is not None:
        raise error
    assert route is not None
    return route


def _thin_walls(name: str, walls: ArrayLike | None, shape: tuple[int, int]) -> bytes:
    if walls is None:
        return b""
    cells = flags(name, walls)
    if cells.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, an entry between each two cells, not {cells.shape}")
    return cells.tobytes()
