"""Numberlink and Flow: pairs of labels, and the lines that join them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._drawing import Drawable
from ._limits import Limits, limits_of, refuse_unknown
from ._reading import checked
from ._values import Cell, CellLike, cell, encoded, table

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Lines(Drawable, Mapping[str, tuple[Cell, ...]]):
    """A checked solution: it maps each label to the cells of its line. It prints as `A: RRD; B: DL`."""

    __slots__ = ("_lines", "_puzzle")

    def __init__(self, puzzle: Numberlink, lines: _native._Lines) -> None:
        self._puzzle = puzzle
        self._lines = {label: tuple(cells) for label, cells in lines}

    def __getitem__(self, label: str) -> tuple[Cell, ...]:
        return self._lines[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __hash__(self) -> int:
        return hash(tuple(self._lines.items()))

    def __str__(self) -> str:
        return self._puzzle._board.check(list(self.values()))[1]

    def __repr__(self) -> str:
        return f"<Lines for {', '.join(self)}>"

    def __reduce__(self) -> tuple[type[Lines], tuple[Numberlink, _native._Lines]]:
        return Lines, (self._puzzle, [(label, list(cells)) for label, cells in self.items()])

    def _picture(self, png: bool) -> bytes:
        return self._puzzle._board.picture(list(self.values()), png)


class Numberlink(Drawable):
    """A board on which each two equal labels are to be joined. It is immutable, comparable and picklable.

    `Numberlink(text)` reads what the command line does. With `format="flow"`, no cell may stay empty. `walls` names
    further characters that are walls. Every question takes the limits that those of a `Maze` do.
    """

    __slots__ = ("_board",)

    def __init__(
        self, text: str | bytes, *, format: Literal["numberlink", "flow"] | None = None, walls: str | int | None = None
    ) -> None:
        self._board = _native.Numberlink(encoded(text), checked({"format": format, "walls": walls}))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._board.shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only array that is true at the walls."""
        return table(self._board.walls(), self.shape)

    @property
    def pairs(self) -> dict[str, tuple[Cell, Cell]]:
        """Each label with its two cells, the upper or left one first."""
        return {label: (first, second) for label, first, second in self._board.pairs()}

    @property
    def is_flow(self) -> bool:
        """Whether no cell may stay empty."""
        return self._board.is_flow()

    def solve(self, **limits: Unpack[Limits]) -> Lines:
        """Any solution, or `NoRoute`."""
        return Lines(self, self._board.solve(only_limits(limits)))

    def solutions(self, **limits: Unpack[Limits]) -> Iterator[Lines]:
        """Each solution once, found as it is taken. The time limit counts from this call."""
        return (Lines(self, lines) for lines in self._board.solutions(only_limits(limits)))

    def count(self, **limits: Unpack[Limits]) -> int:
        """The number of solutions."""
        return int.from_bytes(self._board.count(only_limits(limits)), "little")

    def check(self, lines: str | Mapping[str, Iterable[CellLike]] | Iterable[Iterable[CellLike]]) -> Lines:
        """The solution that these lines make, or `NoRoute` with the first fault. Each is its cells, or all are text."""
        if isinstance(lines, str):
            cells = self._board.read_lines(lines)
        else:
            each = lines.values() if isinstance(lines, Mapping) else lines
            cells = [[cell("each position", at) for at in line] for line in each]
        return Lines(self, self._board.check(cells)[0])

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Numberlink) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        """Text that reads back as the same puzzle."""
        return self._board.text()

    def __repr__(self) -> str:
        return (
            f"<{'Flow' if self.is_flow else 'Numberlink'} of {self.shape[0]}x{self.shape[1]}, {len(self.pairs)} pairs>"
        )

    def __reduce__(self) -> tuple[type[Numberlink], tuple[str]]:
        return Numberlink, (str(self),)

    def _picture(self, png: bool) -> bytes:
        return self._board.picture(None, png)


def only_limits(limits: Limits) -> _native.Limits:
    refuse_unknown(limits, Limits.__optional_keys__)
    return limits_of(limits)
