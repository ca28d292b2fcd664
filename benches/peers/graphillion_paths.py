"""Counts the routes of a maze in the `. X S D` form with Graphillion, for the counting benchmark.

Reads the maze from standard input, and prints the count and the seconds that it took.
"""

import os
import sys
import time


def main(rows: list[str]) -> None:
    # OpenMP reads this when Graphillion is loaded.
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet

    cells = {(row, column): mark for row, line in enumerate(rows) for column, mark in enumerate(line) if mark != "X"}
    places = {mark: cell for cell, mark in cells.items()}
    # Row by row is its fastest order on open boards.
    links = [
        ((row, column), other)
        for row, column in cells
        for other in ((row, column + 1), (row + 1, column))
        if other in cells
    ]
    began = time.perf_counter()
    GraphSet.set_universe(links, traversal="as-is")
    count = GraphSet.paths(places["S"], places["D"]).len()
    print(count, time.perf_counter() - began)


if __name__ == "__main__":
    main(sys.stdin.read().split())
