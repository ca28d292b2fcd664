"""The longest route by core-guided MaxSAT: RC2 from PySAT, on MiniSat.

A minimum cut between the two colours writes a route's steps as a bound less losses, and RC2 minimises those. Its models
may have stray loops. They are joined to a neighbour where that is free, and else forbidden.

`maxsat_longest.py MAZE SECONDS` prints the steps of its best route, its bound, and the CPU seconds of the search.
"""

import sys
import threading
import time
from contextlib import suppress
from itertools import combinations

import networkx
from maze_graph import Cell, Link, MazeGraph
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF, IDPool


class Encoding:
    """A variable for each link and each cell, true if the route has it."""

    def __init__(self, maze: MazeGraph) -> None:
        self.maze, self.touching, self.pool = maze, maze.links_by_cell(), IDPool()
        self.taken: dict[Link, int] = {link: self.pool.id(link) for link in maze.links}
        self.visited: dict[Cell, int] = {cell: self.pool.id(cell) for cell in self.touching}
        self.squares: list[tuple[list[Link], list[Link]]] = []
        for row, column in self.touching:
            nw, ne, sw, se = ((row + down, column + right) for down in (0, 1) for right in (0, 1))
            level, upright = [(nw, ne), (sw, se)], [(nw, sw), (ne, se)]
            if all(link in self.taken for link in level + upright):
                self.squares.append((level, upright))

    def degree(self, cell: Cell) -> int:
        return 1 if cell in (self.maze.start, self.maze.goal) else 2

    def formula(self) -> tuple[WCNF, int]:
        """The clauses, and the bound that their cost is to be taken from."""
        network = networkx.DiGraph()
        network.add_edges_from((sorted(link, key=colour) for link in self.taken), capacity=1)
        for cell in self.touching:
            network.add_edge(*((cell, "sink") if colour(cell) else ("source", cell)), capacity=self.degree(cell))
        bound, (near, _) = networkx.minimum_cut(network, "source", "sink")

        formula = WCNF()
        for cell, links in self.touching.items():
            taken, visited, degree = [self.taken[link] for link in links], self.visited[cell], self.degree(cell)
            formula.extend([[visited, -link] for link in taken])
            formula.extend([[-link for link in too_many] for too_many in combinations(taken, degree + 1)])
            formula.extend([[-visited, *enough] for enough in combinations(taken, len(taken) + 1 - degree)])
            if degree == 1 or (cell in near) == colour(cell):
                formula.append([visited], weight=2 if degree == 2 else None)
        for link, variable in self.taken.items():
            black, white = (cell in near for cell in sorted(link, key=colour))
            if black != white:
                formula.append([variable if black else -variable], weight=1)
        formula.extend([[-self.taken[link] for link in level + upright] for level, upright in self.squares])
        return formula, bound

    def cycles(self, links: set[Link]) -> list[set[Cell]]:
        """Joins what it can, and returns the route's cells and then each loop's."""
        parts = networkx.utils.UnionFind()
        for link in links:
            parts.union(*link)
        for level, upright in self.squares * 2:
            for present, absent in ((level, upright), (upright, level)):
                if links.issuperset(present) and parts[present[0][0]] != parts[present[1][0]]:
                    parts.union(*absent[0])
                    links.symmetric_difference_update(present + absent)
        return sorted(parts.to_sets(), key=lambda cells: self.maze.start not in cells)

    def clauses_against(self, loop: set[Cell]) -> list[list[int]]:
        """Any cell of the loop needs a way in, and each way in needs another way out."""
        exits = [self.taken[link] for cell in loop for link in self.touching[cell] if not loop.issuperset(link)]
        entered = self.pool.id(frozenset(loop))
        clauses = [[-entered, *exits], *([-self.visited[cell], entered] for cell in loop)]
        return clauses + [[-way_in, *(way for way in exits if way != way_in)] for way_in in exits if len(exits) < 40]


def colour(cell: Cell) -> int:
    return sum(cell) % 2


def main(path: str, seconds: float) -> None:
    maze = MazeGraph.read(path)
    maze.drop_unusable()
    encoding = Encoding(maze)
    formula, bound = encoding.formula()
    solver, steps = RC2(formula, solver="m22", trim=3), 0
    deadline, began = time.monotonic() + seconds, time.process_time()
    while steps < bound - solver.cost and (left := deadline - time.monotonic()) > 0:
        alarm, model = threading.Timer(left, solver.interrupt), None
        alarm.start()
        with suppress(TypeError):  # How an interrupted trimming of a core ends.
            model = solver.compute(expect_interrupt=True)
        alarm.cancel()
        if model is None:
            break
        links = {link for link, variable in encoding.taken.items() if model[variable - 1] > 0}
        route, *loops = encoding.cycles(links)
        steps = max(steps, len(route) - 1)
        for clause in (clause for loop in loops for clause in encoding.clauses_against(loop)):
            solver.add_clause(clause)
        solver.oracle.set_phases([number if link in links else -number for link, number in encoding.taken.items()])
    print(steps, bound - solver.cost - (bound - solver.cost - maze.parity()) % 2, time.process_time() - began)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
