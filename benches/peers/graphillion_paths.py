"""Counts routes with Graphillion, on one thread.

`graphillion_paths.py MAZE` prints the count and the seconds that it took.
"""

import os
import sys
import time

from maze_graph import MazeGraph


def main(path: str) -> None:
    # OpenMP reads this when Graphillion is loaded.
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet

    maze = MazeGraph.read(path)
    began = time.perf_counter()
    # Row by row is its fastest order on open boards.
    GraphSet.set_universe(maze.links, traversal="as-is")
    count = GraphSet.paths(maze.start, maze.goal).len()
    print(count, time.perf_counter() - began)


if __name__ == "__main__":
    main(sys.argv[1])
