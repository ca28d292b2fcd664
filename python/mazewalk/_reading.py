"""The keywords that say how to read a maze."""

from __future__ import annotations

from typing import TypedDict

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


def checked(settings: Settings) -> dict[str, object]:
    """As the native reader takes them."""
    refuse_unknown(settings, Settings.__optional_keys__)
    plain: dict[str, object] = {
        "format": settings.get("format"),
        "walls": _symbol("walls", settings.get("walls")),
        "start_mark": _symbol("start_mark", settings.get("start_mark")),
        "goal_mark": _symbol("goal_mark", settings.get("goal_mark")),
        "cell_size": whole_or_none("cell_size", settings.get("cell_size"), least=1, bits=32),
    }
    for name, given in ("start", settings.get("start")), ("goal", settings.get("goal")):
        plain[name] = None if given is None else end(name, given)
        plain[f"free_{name}"] = given is not None and plain[name] is None
    return plain


def _symbol(name: str, value: str | float | None) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str | int | float):
        raise TypeError(f"{name} must be text or a number, not {value!r}")
    if value == "":
        raise ValueError(f"{name} must not be empty")
    return str(value)
