"""The keywords that bound and follow long work."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from . import _native
from ._values import whole_or_none


@dataclass(frozen=True)
class Progress:
    """How far long work has come. It prints as one line; what is not known is None."""

    text: str
    longest_found: int | None
    """The steps of the longest route seen so far."""
    upper_bound: int | None
    """A number of steps that no route exceeds."""
    time_left: float | None
    """An estimate, in seconds."""

    def __str__(self) -> str:
        return self.text


class Limits(TypedDict, total=False):
    time_limit: float | None
    memory_limit: float | None
    threads: int | None
    progress: Callable[[Progress], object] | None


DEFAULT_LIMITS = _native.Limits(None, None, None, None)


def refuse_unknown(keywords: Mapping[str, object], known: frozenset[str]) -> None:
    if not known.issuperset(keywords):
        raise TypeError(f"unexpected keyword argument {min(keywords.keys() - known)!r}")


def limits_of(keywords: Limits) -> _native.Limits:
    seconds = _amount("time_limit", keywords.get("time_limit"))
    memory = _amount("memory_limit", keywords.get("memory_limit"))
    callback = keywords.get("progress")
    if callback is not None and not callable(callback):
        raise TypeError(f"progress must be a function, not {callback!r}")
    return _native.Limits(
        seconds,
        None if memory is None else int(memory),
        whole_or_none("threads", keywords.get("threads"), least=1, bits=32),
        None if callback is None else lambda *fields: callback(Progress(*fields)),
    )


def _amount(name: str, value: object) -> float | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if value < 0 or not value <= float("inf"):
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return float(value) if value < 2**63 else 2.0**63
