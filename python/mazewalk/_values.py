"""Checking what users pass, so that each mistake gets a `ValueError` or a `TypeError` that names it."""

from __future__ import annotations

import numbers
import operator
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Cell: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Ends: TypeAlias = CellLike | Iterable[CellLike] | Literal["any"]


def whole(name: str, value: SupportsIndex, least: int = 0, bits: int = 64) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least or number >> bits:
        raise ValueError(f"{name} must be from {least} to 2**{bits} - 1, not {number}")
    return number


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0, bits: int = 64) -> int | None:
    return None if value is None else whole(name, value, least, bits)


def seed_or_random(seed: SupportsIndex | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


def cell(name: str, value: object) -> Cell:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | set | frozenset | Mapping):
        raise TypeError(f"{name} must be a pair (row, column), not {value!r}")
    pair = tuple(value)
    if len(pair) != 2:
        raise ValueError(f"{name} must be a pair (row, column), not {value!r}")
    return whole(f"the row of {name}", pair[0], bits=32), whole(f"the column of {name}", pair[1], bits=32)


def ends(name: str, value: object) -> list[Cell]:
    """One cell or several. A free end has none."""
    if isinstance(value, str):
        if value != "any":
            raise ValueError(f'{name} must be a pair (row, column), a list of pairs or "any", not {value!r}')
        return []
    if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping):
        return [cell(name, value)]
    items = list(value)
    if items and all(isinstance(item, Iterable) and getattr(item, "ndim", 1) for item in items):
        return [cell(f"each {name}", item) for item in items]
    return [cell(name, value if isinstance(value, Collection) else items)]


def encoded(text: str | bytes) -> bytes:
    if isinstance(text, str):
        return text.encode()
    if isinstance(text, bytes | bytearray):
        return bytes(text)
    raise TypeError(f"expected text, not {type(text).__name__}: Maze.from_array takes arrays, and read takes paths")


def _numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries, which are neither wall nor floor: fill them first")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} is ragged: its rows must be of one length") from error
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, rows and columns, but its shape is {array.shape}")
    if array.size > _native.MAX_CELLS:
        raise ValueError(f"{name} is too large: it has {array.size} cells, and the limit is {_native.MAX_CELLS}")
    if array.dtype.kind == "O":
        for at, entry in np.ndenumerate(array):
            if not isinstance(entry, numbers.Number | np.bool_):
                raise TypeError(f"{name} must hold numbers, but has {entry!r} at {at}")
    elif array.dtype.kind not in "biufc":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}: compare it first, as in `array == '#'`")
    if array.size == 0 and name in ("walls", "costs"):
        raise ValueError(f"{name} is empty: its shape is {array.shape}")
    return array


def flags(name: str, values: ArrayLike) -> NDArray[np.bool_]:
    """Where a table of numbers is true or not zero."""
    array = _numbers(name, values)
    # Only NaN differs from itself, and this finds it among objects too.
    if array.dtype.kind in "fcO" and (is_nan := np.not_equal(array, array)).any():
        row, column = np.argwhere(is_nan)[0]
        raise ValueError(f"{name} has NaN at ({row}, {column}), which is neither wall nor floor")
    return array.astype(np.bool_, copy=False)


def costs_of(values: ArrayLike) -> NDArray[Any]:
    """A table of costs as bytes or floating-point numbers, whichever is the narrowest that is quick to tell."""
    array = _numbers("costs", values)
    if array.dtype.kind == "c":
        raise TypeError("costs must hold real numbers")
    if array.dtype.kind in "biu" and array.min() >= 0 and array.max() <= 255:
        return array.astype(np.uint8, copy=False)
    return array.astype(np.float32 if np.can_cast(array.dtype, np.float32) else np.float64, copy=False)


def rewards_of(values: ArrayLike, shape: Cell) -> NDArray[np.uint32]:
    array = _numbers("rewards", values)
    if array.shape != shape:
        raise ValueError(f"rewards must have the shape of the walls, {shape}, not {array.shape}")
    if array.dtype.kind == "c":
        raise TypeError("rewards must hold whole numbers")
    exact = array.astype(np.float64)
    if (is_bad := ~((exact >= 0) & (exact < 2**32) & (exact == np.floor(exact)))).any():
        row, column = np.argwhere(is_bad)[0]
        raise ValueError(f"rewards has {array[row, column]} at ({row}, {column}): each is whole, from 0 to 2**32 - 1")
    return exact.astype(np.uint32)


def table(cells: bytes, shape: Cell) -> NDArray[np.bool_]:
    """A read-only array over a byte for each cell."""
    return np.frombuffer(cells, np.bool_).reshape(shape)
