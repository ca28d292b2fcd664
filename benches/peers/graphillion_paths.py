"""Counts routes with Graphillion, on one thread.

`graphillion_paths.py MAZE [RULE...]` prints the count and the seconds that it took. A rule is `loop` for loops
anywhere, `all-cells`, or `ROW,COLUMN` for a cell to pass.
"""

import os
import sys
import time

from maze_graph import MazeGraph


def main(path: str, rules: list[str]) -> None:
    # OpenMP reads this when Graphillion is loaded.
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet

    maze = MazeGraph.read(path)
    # Graphillion would take a pair of numbers for an edge, so the cells are numbered.
    number = {cell: index for index, cell in enumerate(sorted(maze.links_by_cell()), 1)}
    links = [(number[one], number[other]) for one, other in maze.links]
    began = time.perf_counter()
    # Row by row is its fastest order on open boards.
    GraphSet.set_universe(links, traversal="as-is")
    if "loop" in rules:
        routes = GraphSet.cycles(is_hamilton="all-cells" in rules)
    else:
        routes = GraphSet.paths(number[maze.start], number[maze.goal], is_hamilton="all-cells" in rules)
    for rule in rules:
        if "," in rule:
            row, column = map(int, rule.split(","))
            routes = routes.including(number[row, column])
    print(routes.len(), time.perf_counter() - began)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
