"""The keywords that say how to read a maze."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from ._limits import refuse_unknown
from ._terms import Moves
from ._values import ends, whole

Mark: TypeAlias = str | float


class Settings(Moves, total=False):
    format: str | None
    walls: Mark | None
    start_mark: Mark | None
    goal_mark: Mark | None
    cell_size: int | None
    coloured: Literal["wall", "floor"] | None
    numbers: Literal["cost", "reward"] | None
    cost: Mapping[Any, float] | None
    reward: Mapping[Any, int] | None
    keys: str | Mapping[Any, Mark] | None
    grip: Mark | Iterable[Mark] | None
    via_mark: Mark | Iterable[Mark] | None
    arrows: bool


def checked(settings: Settings) -> list[tuple[str, str]]:
    """Each value as the command line spells it, for the native table of settings."""
    refuse_unknown(settings, Settings.__optional_keys__)
    return [(name, text) for name, value in settings.items() if value is not None for text in _spelled(name, value)]


def _spelled(name: str, value: Any) -> list[str]:
    if name in ("start", "goal"):
        is_edge = name == "goal" and isinstance(value, str) and value == "edge"
        return ["edge"] if is_edge else [f"{row},{column}" for row, column in ends(name, value)] or ["any"]
    if name in ("arrows", "revisit", "all_keys"):
        return [""] if value else []
    if name == "cell_size":
        return [str(whole(name, value, least=1, bits=32))]
    if name in ("cost", "reward") or (name == "keys" and not isinstance(value, str)):
        if not isinstance(value, Mapping):
            raise TypeError(f"{name} must be a dictionary by mark, not {value!r}")
        pairs = [f"{_word(name, mark)}={_word(name, meaning)}" for mark, meaning in value.items()]
        return [",".join(pairs)] if name == "keys" and pairs else pairs
    if name in ("grip", "via_mark") and isinstance(value, Iterable) and not isinstance(value, str):
        return [_word(name, mark) for mark in value]
    return [_word(name, value)]


def _word(name: str, value: object) -> str:
    if not isinstance(value, str | numbers.Real):
        raise TypeError(f"{name} must be text or a number, not {value!r}")
    if value == "":
        raise ValueError(f"{name} must not be empty")
    return str(value)
