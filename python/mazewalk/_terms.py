"""The ends and the rules of a question."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ._limits import Limits
from ._values import Cell, CellLike, End, cell, end, whole


class Question(Limits, total=False):
    start: End | None
    goal: End | None
    all_cells: bool
    via: Iterable[CellLike] | None
    in_order: bool
    at: Mapping[Cell, int] | None
    loop: bool


class Terms(NamedTuple):
    """What a route must keep besides the walls. An end that is None is free, as is the goal of a loop."""

    start: Cell | None
    goal: Cell | None
    all_cells: bool = False
    via: Sequence[Cell] = ()
    in_order: bool = False
    at: Sequence[tuple[Cell, int]] = ()
    loop: bool = False

    def has_rules(self) -> bool:
        return bool(self.all_cells or self.via or self.at) or self.start is None or self.goal is None

    def amended(self, question: Question) -> Terms:
        """The question's ends replace these, and its rules add to these."""
        start, goal, via, at = question.get("start"), question.get("goal"), question.get("via"), question.get("at")
        loop = self.loop or bool(question.get("loop"))
        if loop and goal is not None:
            raise ValueError("a loop comes back to its start, so it takes no goal")
        if at is not None and not isinstance(at, Mapping):
            raise TypeError(f"at must map cells to steps, as in {{(1, 1): 4}}, not {at!r}")
        more_via = [] if via is None else [cell("each cell of via", one) for one in via]
        if more_via and self.via and self.in_order:
            raise ValueError("this puzzle has cells to meet in order already, so it takes no via")
        more_at = [(cell("each key of at", one), whole("each step of at", k)) for one, k in (at or {}).items()]
        return Terms(
            self.start if start is None else end("start", start),
            None if loop else self.goal if goal is None else end("goal", goal),
            self.all_cells or bool(question.get("all_cells")),
            [*self.via, *more_via],
            self.in_order or bool(question.get("in_order")),
            [*self.at, *more_at],
            loop,
        )
