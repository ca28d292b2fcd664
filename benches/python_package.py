"""The Python package beside pyastar2d, dijkstra3d and networkx. Run it where all are installed."""

import timeit
from collections.abc import Callable
from functools import partial

import dijkstra3d
import networkx as nx
import numpy as np
import pyastar2d
from numpy.typing import NDArray

import mazewalk
from mazewalk import Maze


def seconds(call: Callable[[], object], number: int, repeat: int = 15) -> float:
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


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


def cheapest(costs: NDArray[np.float32], move_set: str) -> float:
    return Maze.from_costs(costs).cheapest(move_set=move_set).cost


def distances(costs: NDArray[np.float32], move_set: str) -> NDArray[np.float64]:
    return Maze.from_costs(costs).distances(move_set=move_set)


def weighted() -> None:
    """The peer gets its array in the layout that it wants, and is timed for the route, which is its quicker question."""
    rng, shape = np.random.default_rng(1), (2000, 2000)
    for name, numbers in ("1 to 9", rng.integers(1, 10, shape)), ("real, 1 to 100", rng.uniform(1, 100, shape)):
        costs = numbers.astype(np.float32)
        for neighbours, move_set in (4, "UDLR"), (8, "king"):
            theirs = partial(
                dijkstra3d.dijkstra, np.asfortranarray(costs), (0, 0), (1999, 1999), connectivity=neighbours
            )
            route, field = partial(cheapest, costs, move_set), partial(distances, costs, move_set)
            assert np.allclose([route(), field()[-1, -1]], costs[tuple(theirs()[1:].T)].sum(dtype=float), rtol=1e-4)
            one, every, peer = (seconds(call, 1, repeat=5) for call in (route, field, theirs))
            print(
                f"2000x2000, {name}, {neighbours} neighbours: route {one * 1e3:.0f} ms ({peer / one:.1f}x), "
                f"all distances {every * 1e3:.0f} ms ({peer / every:.1f}x); dijkstra3d {peer * 1e3:.0f} ms"
            )


def small() -> None:
    maze, graph = Maze.from_array(np.zeros((6, 6))), nx.grid_2d_graph(6, 6)
    ours, theirs = partial(maze.exact, 20), partial(nx.shortest_path, graph, (0, 0), (5, 5))
    assert ours().steps == 20 and len(theirs()) == 11
    time, peer = seconds(ours, 1000), seconds(theirs, 1000)
    print(f"6x6, exact(20): {time * 1e6:.1f} µs; networkx shortest_path {peer * 1e6:.1f} µs ({peer / time:.1f}x)")


if __name__ == "__main__":
    large()
    weighted()
    small()
