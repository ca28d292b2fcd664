"""The ends and the rules of a question."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from . import _native
from ._limits import Limits
from ._values import Cell, CellLike, Ends, cell, ends, whole, whole_or_none


class Moves(TypedDict, total=False):
    """The keywords that both a question and the reading of a maze take."""

    start: Ends | None
    goal: Ends | Literal["edge"] | None
    move_set: str | None
    corner_walls: int | None
    max_steps: int | None
    revisit: bool
    all_keys: bool
    break_walls: int | None


class Question(Moves, Limits, total=False):
    all_cells: bool
    via: Iterable[CellLike] | None
    in_order: bool
    at: Mapping[Cell, int] | None
    loop: bool


class Terms(NamedTuple):
    """What a route must keep besides the walls and the terrain. An end without cells is free."""

    starts: Sequence[Cell]
    goals: Sequence[Cell]
    all_cells: bool = False
    via: Sequence[Cell] = ()
    in_order: bool = False
    at: Sequence[tuple[Cell, int]] = ()
    is_loop: bool = False
    to_edge: bool = False
    move_set: str = "UDLR"
    corner_walls: int | None = None
    max_steps: int | None = None
    revisit: bool = False
    all_keys: bool = False
    break_walls: int | None = None

    @classmethod
    def of(cls, maze: _native.Maze) -> Terms:
        return cls(**maze.terms())

    def amended(self, question: Question) -> Terms:
        """The question's ends, moves and numbers replace these, and its other rules add to these."""
        start, goal, via, at = question.get("start"), question.get("goal"), question.get("via"), question.get("at")
        loop = self.is_loop or bool(question.get("loop"))
        if loop and goal is not None:
            raise ValueError("a loop comes back to its start, so it takes no goal")
        if at is not None and not isinstance(at, Mapping):
            raise TypeError(f"at must map cells to steps, as in {{(1, 1): 4}}, not {at!r}")
        if not isinstance(move_set := question.get("move_set"), str | None):
            raise TypeError(f'move_set must be text, such as "king", not {move_set!r}')
        more_via = [] if via is None else [cell("each cell of via", one) for one in via]
        if more_via and self.via and self.in_order:
            raise ValueError("this puzzle has cells to meet in order already, so it takes no via")
        more_at = [(cell("each key of at", one), whole("each step of at", k)) for one, k in (at or {}).items()]
        to_edge = not loop and (self.to_edge if goal is None else isinstance(goal, str) and goal == "edge")

        def number(name: Literal["corner_walls", "max_steps", "break_walls"], bits: int = 64) -> int | None:
            return whole_or_none(name, getattr(self, name) if question.get(name) is None else question[name], bits=bits)

        return Terms(
            self.starts if start is None else ends("start", start),
            [] if loop or to_edge else self.goals if goal is None else ends("goal", goal),
            self.all_cells or bool(question.get("all_cells")),
            [*self.via, *more_via],
            self.in_order or bool(question.get("in_order")),
            [*self.at, *more_at],
            loop,
            to_edge,
            self.move_set if move_set is None else move_set,
            number("corner_walls", bits=8),
            number("max_steps"),
            self.revisit or bool(question.get("revisit")),
            self.all_keys or bool(question.get("all_keys")),
            number("break_walls"),
        )
