"""The keywords that say how to read a maze."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from ._limits import refuse_unknown
from ._values import End, end, whole_or_none


class Settings(TypedDict, total=False):
    start: End | None
    goal: End | None
    format: str | None
    walls: str | float | None
    start_mark: str | float | None
    goal_mark: str | float | None
    cell_size: int | None
    coloured: Literal["wall", "floor"] | None


def checked(settings: Settings) -> list[tuple[str, str]]:
    """Each value as the command line spells it, for the native table of settings."""
    refuse_unknown(settings, Settings.__optional_keys__)
    return [(name, _spelled(name, value)) for name, value in settings.items() if value is not None]


def _spelled(name: str, value: Any) -> str:
    if name in ("start", "goal"):
        cell = end(name, value)
        return "any" if cell is None else f"{cell[0]},{cell[1]}"
    if name == "cell_size":
        return str(whole_or_none(name, value, least=1, bits=32))
    if not isinstance(value, str | int | float):
        raise TypeError(f"{name} must be text or a number, not {value!r}")
    if value == "":
        raise ValueError(f"{name} must not be empty")
    return str(value)
