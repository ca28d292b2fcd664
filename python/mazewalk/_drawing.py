"""Pictures, in a notebook and in files."""

from __future__ import annotations

from abc import ABC, abstractmethod
from os import PathLike
from pathlib import Path

from . import _native


class Drawable(ABC):
    __slots__ = ()

    @abstractmethod
    def _picture(self, png: bool) -> bytes: ...

    def _repr_svg_(self) -> str:
        return self._picture(png=False).decode()

    def save_picture(self, path: str | PathLike[str]) -> None:
        """Draws it in a file whose name ends in .svg or .png. If that fails, an old file stays whole."""
        file = Path(path)
        if file.suffix.lower() not in (".svg", ".png"):
            raise ValueError(f"the name must end in .svg or .png: {file.name!r}")
        _native.write_file(str(file), self._picture(png=file.suffix.lower() == ".png"))
