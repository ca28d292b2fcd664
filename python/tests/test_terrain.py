"""Costs, rewards, other moves, keys and several ends."""

import gc
import pickle

import numpy as np
import pytest

from mazewalk import Maze, NoRoute, Undecided

COSTS = np.array([[1, 9, 1], [1, np.inf, 1], [1, 2.5, 1]])


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.int64, np.float16, np.float32, ">f8", object])
@pytest.mark.parametrize("scale", [1, 20])
def test_distances_agree_with_repeated_relaxation_for_any_type_and_layout(kind, scale):
    costs = (np.random.default_rng(1).integers(0, 10, (7, 9)) * scale).T
    truth = np.full(costs.shape, np.inf)
    truth[0, 0] = 0
    for _ in range(costs.size):
        near = np.pad(truth, 1, constant_values=np.inf)
        truth = np.minimum(truth, costs + np.min([near[:-2, 1:-1], near[2:, 1:-1], near[1:-1, :-2], near[1:-1, 2:]], 0))
    maze = Maze.from_costs(costs.astype(kind))
    assert maze.distances().tolist() == truth.tolist() and maze.cheapest().cost == truth[-1, -1]


def test_distances_outlive_their_maze_and_cannot_be_changed():
    row = Maze.from_costs(COSTS).distances(start=[(0, 0), (0, 2)])[1]
    gc.collect()
    assert row.tolist() == [1, np.inf, 1] and not row.flags.writeable


def test_rules_are_keywords():
    assert Maze("S#D").shortest(break_walls=1).moves == "RR"
    assert Maze("SD.").shortest(via=[(0, 2)], revisit=True).moves == "RRL"
    assert Maze("###\n.S#\n###", goal="any").shortest(goal="edge").end == (1, 0)
    assert Maze("S....", goal=[(0, 3), (0, 4)]).shortest(start=np.array([[0, 0], [0, 2]])).start == (0, 2)
    assert not Maze("S#\n#D", move_set="king").reach(corner_walls=1)
    assert Maze.from_array(np.zeros((2, 3)), rewards=[[1, 0, 5], [7, 0, 0]]).richest(max_steps=3).reward == 8


def test_marks_get_their_meaning_when_the_maze_is_read():
    assert Maze("S~D\n...", cost={"~": 2.5}).cheapest().cost == 3.5
    assert Maze("S.D\n$..", reward={"$": 3}).richest().reward == 3
    assert Maze("KS.GD", keys={"K": "G"}).shortest().moves == "LRRRR"
    assert Maze("b.A.@.a", start_mark="@", goal="any", keys="letters").shortest(all_keys=True).steps == 8
    assert Maze("S.D.", grip=["D"]).shortest(move_set="slide").positions.tolist() == [[0, 0], [0, 2]]
    assert Maze("$SD", via_mark="$", revisit=True).shortest().moves == "LRR"
    with pytest.raises(NoRoute):
        Maze("S<D", arrows=True).shortest()


def test_a_route_with_diagonals_has_only_positions_and_pickles():
    maze = Maze.from_costs(COSTS)
    route = maze.cheapest(move_set="king")
    assert not hasattr(route, "moves") and str(route) == "0,0 1,0 2,1 2,2"
    assert pickle.loads(pickle.dumps([maze, route])) == [maze, route]
    assert maze.check(route, move_set="king").cost == 4.5


def test_a_limit_leaves_the_best_route_and_its_bound():
    lawn = Maze.from_array(np.random.default_rng(1).random((40, 40)) < 0.02, goal="any")
    pillars = Maze.from_array(lawn.walls | (np.indices((40, 40)) % 3 == 1).all(0), goal="any")
    with pytest.raises(Undecided) as limit:
        pillars.shortest(all_cells=True, revisit=True, time_limit=2)
    assert (~pillars.walls).sum() - 1 <= limit.value.lower_bound < limit.value.route.steps


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Maze.from_costs([[1, -1], [1, 1]]), ValueError, "the cell 0,1"),
        (lambda: Maze.from_costs([[1, 1], [np.nan, 1]]), ValueError, "the cell 1,0"),
        (lambda: Maze.from_costs([[np.inf]]), ValueError, "every cell is a wall"),
        (lambda: Maze.from_costs([[]]), ValueError, "empty"),
        (lambda: Maze.from_costs([[1j]]), TypeError, "real"),
        (lambda: Maze.from_array([[0, 0]], rewards=[[1, 0.5]]), ValueError, r"\(0, 1\)"),
        (lambda: Maze.from_array([[0, 0]], rewards=[[1], [2]]), ValueError, "shape"),
        (lambda: Maze("SD").richest(), ValueError, "needs rewards"),
        (lambda: Maze("SD").longest(revisit=True), ValueError, "does not go with"),
        (lambda: Maze("SD").shortest(move_set="bishop"), ValueError, "move set"),
        (lambda: Maze("SD").shortest(start=[]), ValueError, "pair"),
        (lambda: Maze("SD").cheapest(cost={"~": 2}), TypeError, "how to read"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
