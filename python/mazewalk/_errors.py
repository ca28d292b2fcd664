"""The two answers that are no yes."""

from __future__ import annotations

from ._route import Route


class NoRoute(Exception):
    """No route of the kind asked for exists, or the moves that were checked are none.

    Attributes:
        kind: The reason in a word, such as "unreachable", "too_short", "parity", "too_long" or "exhausted".
        nearest_shorter, nearest_longer: The closest lengths that have a route, where they were cheap to find.
        move: From `Maze.check`, the index of the first move that is bad or missing.
    """

    def __init__(
        self,
        message: str,
        kind: str = "",
        nearest_shorter: int | None = None,
        nearest_longer: int | None = None,
        move: int | None = None,
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.nearest_shorter = nearest_shorter
        self.nearest_longer = nearest_longer
        self.move = move


class Undecided(Exception):
    """A limit came before the answer. It holds what is known; the rest is None.

    Attributes:
        stopped: "time" or "memory".
        longest_found: The steps of the longest route seen.
        upper_bound: A number of steps, or from `Maze.richest` a reward, that no route exceeds.
        lower_bound: From `Maze.shortest` and `cheapest`, the steps or the cost that no route is below.
        memory_needed: About how many bytes the work would take, if it was declined on an estimate.
        route: From `Maze.shortest`, `cheapest`, `longest` and `richest`, the best route found.
        lengths, undecided: From `Maze.lengths`, those that have a route and those left open.
        routes: From `Maze.sample`, those drawn so far.
        answers: From `judge`, the answer to each case, or None for one that was cut short.
    """

    def __init__(
        self,
        message: str,
        stopped: str = "",
        longest_found: int | None = None,
        upper_bound: int | None = None,
        memory_needed: int | None = None,
    ) -> None:
        super().__init__(message)
        self.stopped = stopped
        self.longest_found = longest_found
        self.upper_bound = upper_bound
        self.memory_needed = memory_needed
        self.lower_bound: float | None = None
        self.route: Route | None = None
        self.lengths: list[int] | None = None
        self.undecided: list[int] | None = None
        self.routes: list[Route] | None = None
        self.answers: list[bool | None] | list[str | None] | None = None
