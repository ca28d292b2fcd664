"""The Python package beside pyastar2d and networkx. Run it where all three are installed."""

import timeit
from collections.abc import Callable
from functools import partial

import networkx as nx
import numpy as np
import pyastar2d
from numpy.typing import NDArray

import mazewalk
from mazewalk import Maze


def seconds(call: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(call, number=number, repeat=15)) / number


def from_array_to_route(walls: NDArray[np.bool_]) -> NDArray[np.int64]:
    return Maze.from_array(walls).shortest().positions


def large() -> None:
    """The peer gets its array of weights ready made."""
    for name, maze in [
        ("30 % walls", mazewalk.generate(1000, 1000, scattered=0.3, seed=1)),
        ("corridors", mazewalk.generate(1000, 1000, corridors=0.1, seed=1)),
        ("rooms of 7x7", mazewalk.generate(1000, 1000, rooms=7, seed=1)),
        ("open", Maze.from_array(np.zeros((1000, 1000)))),
    ]:
        weights = np.where(maze.walls, np.inf, 1).astype(np.float32)
        ours = partial(from_array_to_route, maze.walls)
        theirs = partial(pyastar2d.astar_path, weights, (0, 0), (999, 999))
        assert len(ours()) == len(theirs())
        time, peer = seconds(ours, 1), seconds(theirs, 1)
        print(f"1000x1000, {name}: {time * 1e3:.1f} ms; pyastar2d {peer * 1e3:.1f} ms ({peer / time:.1f}x)")


def small() -> None:
    maze, graph = Maze.from_array(np.zeros((6, 6))), nx.grid_2d_graph(6, 6)
    ours, theirs = partial(maze.exact, 20), partial(nx.shortest_path, graph, (0, 0), (5, 5))
    assert ours().steps == 20 and len(theirs()) == 11
    time, peer = seconds(ours, 1000), seconds(theirs, 1000)
    print(f"6x6, exact(20): {time * 1e6:.1f} µs; networkx shortest_path {peer * 1e6:.1f} µs ({peer / time:.1f}x)")


if __name__ == "__main__":
    large()
    small()
