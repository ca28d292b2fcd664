"""Generated mazes."""

from __future__ import annotations

from typing import TYPE_CHECKING, SupportsIndex

from . import _native
from ._limits import Limits, limits_of, refuse_unknown
from ._maze import Maze
from ._values import seed_or_random, whole, whole_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate(
    rows: SupportsIndex,
    columns: SupportsIndex,
    *,
    steps: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    scattered: float | None = None,
    corridors: float | None = None,
    rooms: SupportsIndex | None = None,
    unique: bool = False,
    **limits: Unpack[Limits],
) -> Maze:
    """A random maze that has a route. Without a seed it differs on each call.

    Args:
        steps: Give it a route of exactly this many steps. The ends leave their corners if they have to.
        scattered: Scatter walls over this share of the cells. This is the default style, at up to 0.25.
        corridors: Make corridors, and open this share of the walls between them into loops.
        rooms: Make rooms of this side.
        unique: Make a puzzle: only one route of `steps` steps, among routes of other lengths.
    """
    refuse_unknown(limits, Limits.__optional_keys__)
    if sum(style is not None for style in (scattered, corridors, rooms)) + bool(unique) > 1:
        raise ValueError("give at most one of scattered, corridors, rooms and unique")
    if unique and steps is None:
        raise ValueError("unique needs steps")
    shape = whole("rows", rows, bits=32), whole("columns", columns, bits=32)
    style = scattered, corridors, whole_or_none("rooms", rooms, bits=32), bool(unique)
    maze = _native.generate(limits_of(limits), shape, style, whole_or_none("steps", steps), seed_or_random(seed))
    return Maze._of((maze, None))
