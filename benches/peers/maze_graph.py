"""Reads a maze in the `. X S D` form as a graph, for the peers that take one."""

from dataclasses import dataclass
from pathlib import Path

Cell = tuple[int, int]
Link = tuple[Cell, Cell]


@dataclass
class MazeGraph:
    """The links are in reading order."""

    links: list[Link]
    start: Cell
    goal: Cell

    @classmethod
    def read(cls, path: str) -> "MazeGraph":
        rows = Path(path).read_text().split()
        marks = {(row, column): mark for row, line in enumerate(rows) for column, mark in enumerate(line)}
        places = {mark: cell for cell, mark in marks.items()}
        links = [
            ((row, column), other)
            for (row, column), mark in marks.items()
            for other in ((row, column + 1), (row + 1, column))
            if "X" not in (mark, marks.get(other, "X"))
        ]
        return cls(links, places["S"], places["D"])

    def drop_unusable(self) -> None:
        """A link is on some route exactly if it shares a cycle with a link added between the ends."""
        import networkx

        graph = networkx.Graph([*self.links, (self.start, self.goal)])
        kept = next(cells for cells in networkx.biconnected_components(graph) if {self.start, self.goal} <= cells)
        self.links = [link for link in self.links if kept.issuperset(link)]

    def links_by_cell(self) -> dict[Cell, list[Link]]:
        touching: dict[Cell, list[Link]] = {}
        for link in self.links:
            for cell in link:
                touching.setdefault(cell, []).append(link)
        return touching

    def parity(self) -> int:
        """The steps of every route, modulo 2."""
        return (sum(self.start) + sum(self.goal)) % 2
