"""Solves a Numberlink with CaDiCaL: a variable for each link, and one for each cell and label.

Usage: sat_numberlink.py FILE SECONDS, with the file as `mazewalk show` prints it. Prints the seconds of the search.
Cells may stay empty, so a stray loop does no harm.
"""

import sys
import time
from collections.abc import Iterator
from itertools import combinations, count
from pathlib import Path

from pysat.solvers import Cadical195

Cell = tuple[int, int]


def clauses(board: dict[Cell, str]) -> Iterator[list[int]]:
    variables, labels = count(1), sorted(set(board.values()) - {"."})
    has = {cell: {label: next(variables) for label in labels} for cell in board}
    links: dict[Cell, list[int]] = {cell: [] for cell in board}
    for row, column in board:
        for other in filter(board.__contains__, [(row + 1, column), (row, column + 1)]):
            link = next(variables)
            links[row, column].append(link)
            links[other].append(link)
            for here, there in zip(has[row, column].values(), has[other].values(), strict=True):
                yield from ([-link, -here, there], [-link, here, -there])

    for cell, entry in board.items():
        yield from ([-one, -other] for one, other in combinations(has[cell].values(), 2))
        if entry == ".":
            yield from ([-link for link in three] for three in combinations(links[cell], 3))
            yield from ([-link if link == lone else link for link in links[cell]] for lone in links[cell])
        else:
            yield from ([-one, -other] for one, other in combinations(links[cell], 2))
            yield from (links[cell], [has[cell][entry]])


def main() -> None:
    path, limit = sys.argv[1], float(sys.argv[2])
    rows = Path(path).read_text().split("\n\n")[0].splitlines()[1:]
    board = {(row, column): entry for row, line in enumerate(rows) for column, entry in enumerate(line.split())}
    with Cadical195(bootstrap_with=clauses(board)) as solver:
        began, is_solved = time.perf_counter(), None
        while is_solved is None and time.perf_counter() - began < limit:
            solver.conf_budget(5000)
            is_solved = solver.solve_limited()
        if is_solved is False:
            sys.exit("the puzzle has no solution")
        print(min(limit, time.perf_counter() - began))


if __name__ == "__main__":
    main()
