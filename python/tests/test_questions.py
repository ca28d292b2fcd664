"""Every question and rule, against a plain enumeration."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

import mazewalk
from mazewalk import Maze, NoRoute

YARD = Maze("S..X\n.X..\n...D")


def walks(walls, walk):
    yield walk
    row, column = walk[-1]
    for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
        if 0 <= cell[0] < walls.shape[0] and 0 <= cell[1] < walls.shape[1] and not walls[cell] and cell not in walk:
            yield from walks(walls, (*walk, cell))


def open_cells(walls):
    return [tuple(cell) for cell in np.argwhere(~walls).tolist()]


def enumerated(walls, start, goal, all_cells, via, in_order, at):
    starts = open_cells(walls) if start == "any" else [start]
    for walk in itertools.chain.from_iterable(walks(walls, (first,)) for first in starts):
        if goal not in ("any", walk[-1]) or all_cells and len(walk) < (~walls).sum() or not set(via) <= set(walk):
            continue
        if in_order and via != sorted(via, key=walk.index):
            continue
        if all(walk[steps : steps + 1] == (cell,) for cell, steps in at.items()):
            yield walk


def cells_of(route):
    return tuple(map(tuple, route.positions.tolist()))


@pytest.mark.parametrize("seed", range(150))
def test_every_question_agrees_with_an_enumeration(seed):
    rng = random.Random(seed)
    walls = np.array([[rng.random() < 0.15 for _ in range(4)] for _ in range(3)])
    cells = open_cells(walls)
    rules = {
        "start": rng.choice(["any", *rng.sample(cells, 3)]),
        "goal": rng.choice(["any", *rng.sample(cells, 3)]),
        "all_cells": rng.random() < 0.2,
        "via": rng.sample(cells, rng.randrange(3)),
        "in_order": rng.random() < 0.3,
        "at": {rng.choice(cells): rng.randrange(6)} if rng.random() < 0.2 else {},
    }
    maze, expected = Maze.from_array(walls, cells[0], cells[-1]), sorted(enumerated(walls, **rules))
    by_length = Counter(len(walk) - 1 for walk in expected)
    by_cell = Counter(itertools.chain.from_iterable(expected))

    listed = [cells_of(route) for route in maze.routes(**rules)]
    assert sorted(listed) == expected and listed == sorted(listed, key=len)
    assert maze.reach(**rules) is bool(expected)
    assert (maze.count(**rules), maze.count(4, **rules)) == (len(expected), by_length[4])
    assert (maze.count_by_length(**rules), maze.lengths(**rules)) == (by_length, sorted(by_length))
    assert maze.count_by_cell(**rules).tolist() == [[by_cell[row, column] for column in range(4)] for row in range(3)]
    if not expected:
        for question in maze.solve, maze.shortest, maze.longest, maze.sample:
            with pytest.raises(NoRoute):
                question(**rules)
        return
    assert (maze.shortest(**rules).steps, maze.longest(**rules).steps) == (min(by_length), max(by_length))
    steps = rng.choice(sorted(by_length))
    exact = [maze.exact(steps, **rules), maze.exact(steps, seed=seed, **rules), *maze.sample(3, steps=steps, **rules)]
    assert [route.steps for route in exact] == [steps] * 5
    for route in maze.solve(**rules), *exact:
        assert cells_of(route) in expected and maze.check(route.positions, **rules) == route


def test_loops():
    board = Maze.from_array(np.zeros((3, 3)))
    assert (board.count(loop=True), board.count(loop=True, start="any")) == (7, 13)
    route = board.longest(loop=True)
    assert (route.steps, route.start, route.end) == (8, (0, 0), (0, 0)) and board.check(route, loop=True) == route


def test_counts_are_ints_of_any_size():
    board, count = Maze.from_array(np.zeros((12, 12))), 182413291514248049241470885236
    assert (board.count(), board.count(modulus=2**64 - 59)) == (count, count % (2**64 - 59))
    assert YARD.count_by_length(modulus=2) == {5: 1, 7: 1}
    assert type(YARD.count_by_cell()[0, 0]) is int and YARD.count_by_cell(modulus=3)[0, 0] == 1


def test_a_no_says_why_and_is_no_value_error():
    with pytest.raises(NoRoute, match="odd") as no:
        YARD.exact(6)
    assert (no.value.kind, no.value.nearest_shorter, no.value.nearest_longer) == ("parity", 5, 7)
    assert not isinstance(no.value, ValueError)


@pytest.mark.parametrize(
    ("moves", "kind", "move"), [("RD", "wall", 1), ("DDRR", "stops_short", 4), ("U", "outside", 0)]
)
def test_check_names_the_first_bad_move(moves, kind, move):
    with pytest.raises(NoRoute) as no:
        YARD.check(moves)
    assert (no.value.kind, no.value.move) == (kind, move)


def test_reachable_is_an_array():
    maze = Maze("S.XD")
    assert maze.reachable().tolist() == [[True, True, False, False]]
    assert maze.reachable(start=(0, 3)).tolist() == [[False, False, False, True]]


def test_routes_are_found_as_they_are_taken():
    routes = Maze.from_array(np.zeros((30, 30))).routes()
    assert len(set(itertools.islice(routes, 2000))) == 2000 and next(routes).steps == 58


def test_a_seed_decides_and_none_does_not():
    board = Maze.from_array(np.zeros((8, 8)))
    assert board.sample(5, seed=1) == board.sample(5, seed=1) != board.sample(5, seed=2)
    assert board.sample(5) != board.sample(5) and board.sample(0) == []
    assert mazewalk.generate(20, 20, seed=1) == mazewalk.generate(20, 20, seed=1) != mazewalk.generate(20, 20)


@pytest.mark.parametrize("style", [{}, {"scattered": 0.2}, {"corridors": 0.1}, {"rooms": 3}, {"unique": True}])
def test_a_generated_maze_has_the_route_asked_for(style):
    maze = mazewalk.generate(7, 8, steps=21, seed=1, **style)
    assert maze.shape == (7, 8) and (maze.count(21) == 1 if "unique" in style else maze.count(21) >= 1)


def test_judge_takes_both_problems():
    assert mazewalk.judge("1 2 1\nSD\n1 2 2\nSD\n0 0 0\n") == [True, False]
    assert mazewalk.judge(b"2\n2\n1 0\n0 1\n1\n1\n", format="tom") == [False, True]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: YARD.exact(-1), ValueError, "steps"),
        (lambda: YARD.exact(2**64), ValueError, "steps"),
        (lambda: YARD.exact(5.0), TypeError, "whole number"),
        (lambda: YARD.solve(timelimit=1), TypeError, "timelimit"),
        (lambda: YARD.solve(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: YARD.solve(time_limit="1"), TypeError, "time_limit"),
        (lambda: YARD.solve(memory_limit=-1), ValueError, "memory_limit"),
        (lambda: YARD.solve(threads=0), ValueError, "threads"),
        (lambda: YARD.solve(progress=True), TypeError, "progress"),
        (lambda: YARD.solve(start=(1, 1)), ValueError, "wall"),
        (lambda: YARD.solve(goal=(-1, -1)), ValueError, "row of goal"),
        (lambda: YARD.solve(goal="all"), ValueError, '"any"'),
        (lambda: YARD.solve(via=(0, 1)), TypeError, "each cell of via"),
        (lambda: YARD.solve(via=[(9, 9)]), ValueError, "outside"),
        (lambda: YARD.solve(at=[(0, 1)]), TypeError, "map cells"),
        (lambda: YARD.solve(loop=True, goal=(0, 1)), ValueError, "no goal"),
        (lambda: YARD.solve(loop=True, at={(0, 1): 1}), ValueError, "loop"),
        (lambda: YARD.routes(-1), ValueError, "steps"),
        (lambda: YARD.count(modulus=0), ValueError, "modulus"),
        (lambda: YARD.check("DQ"), ValueError, "no move"),
        (lambda: YARD.check("D", start="any"), ValueError, "where they begin"),
        (lambda: mazewalk.judge("1 2 1\nS?\n"), ValueError, "line 2"),
        (lambda: mazewalk.judge("", format="dog"), ValueError, "bone"),
        (lambda: mazewalk.generate(0, 3), ValueError, "no cells"),
        (lambda: mazewalk.generate(10**9, 10**9), ValueError, "too large"),
        (lambda: mazewalk.generate(3, 3, unique=True), ValueError, "steps"),
        (lambda: mazewalk.generate(9, 9, rooms=2, corridors=0), ValueError, "at most one"),
    ],
)
def test_a_bad_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
