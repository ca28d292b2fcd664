"""Making mazes from arrays, text and files; comparing, pickling and drawing them."""

import copy
import multiprocessing
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import mazewalk
from mazewalk import Maze, NoRoute

YARD = Maze("S..X\n.X..\n...D")
WALLS = mazewalk.generate(9, 70, seed=1).walls
THIN = Maze.from_array(np.zeros((2, 3)), walls_right=[[1, 0], [0, 1]], walls_below=[[0, 0, 0]])
TWO_GOALS = "D..S.D\n......\n"
ZIP = "1 0 0\n0 0 2\n3 0 0\n"


@pytest.mark.parametrize(
    "form",
    [
        *(WALLS.astype(kind) for kind in ("u1", "i8", ">i2", "f2", "f8", "c8", object)),
        WALLS * 256,
        WALLS * -1e-300,
        (WALLS * np.uint8(7)).view(bool),
        np.where(WALLS, np.inf, -0.0),
        WALLS.astype(object) * Fraction(1, 10**400),
        WALLS.tolist(),
        WALLS.T,
        WALLS[::-1, ::-1],
        np.asfortranarray(WALLS),
        WALLS.repeat(2, 1)[:, ::2],
        np.ma.array(WALLS),
    ],
)
def test_any_type_and_layout_of_array(form):
    maze = Maze.from_array(form)
    assert maze.walls.tolist() == [[bool(entry) for entry in row] for row in form] and maze.reach()


@pytest.mark.parametrize(
    ("walls", "error", "cause"),
    [
        ([[0, 0], [0]], ValueError, "ragged"),
        ([[0, np.nan], [0, 0]], ValueError, r"NaN at \(0, 1\)"),
        (np.array([[0, np.nan]], object), ValueError, "NaN"),
        (np.zeros((0, 3)), ValueError, "empty"),
        ([[]], ValueError, "empty"),
        (np.zeros(4), ValueError, "2 dimensions"),
        (np.zeros((2, 2, 3)), ValueError, "2 dimensions"),
        ([[1, 0]], ValueError, "the start 0,0 is in a wall"),
        ([[1, 1]], ValueError, "every cell is a wall"),
        (np.ma.array([[0, 0, 0]], mask=[[0, 1, 0]]), ValueError, "masked"),
        (np.broadcast_to(0.0, (10**6, 10**6)), ValueError, "too large"),
        ([["#", "."]], TypeError, "numbers"),
        ([[0, None]], TypeError, "None at"),
    ],
)
def test_an_array_that_is_no_maze_says_why(walls, error, cause):
    with pytest.raises(error, match=cause):
        Maze.from_array(walls)


def test_a_maze_does_not_change():
    walls = np.zeros((2, 2), bool)
    maze = Maze.from_array(walls, np.array([1, 0]), [0, 1])
    walls[0, 0] = True
    assert (maze.shape, maze.start, maze.goal, maze.walls.any()) == ((2, 2), (1, 0), (0, 1), False)
    for array in maze.walls, maze.shortest().positions:
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 1
    with pytest.raises(AttributeError):
        maze.start = (0, 0)


def test_thin_walls():
    assert [route.moves for route in THIN.routes()] == ["DRURD"]
    assert (THIN.walls_right.tolist(), THIN.walls_below.any()) == ([[True, False], [False, True]], False)
    assert not Maze.from_array([[0], [0]], walls_below=[[1]]).reach()
    with pytest.raises(ValueError, match=r"shape \(2, 1\)"):
        Maze.from_array(np.zeros((2, 2)), walls_right=np.zeros((2, 2)))


def test_a_free_end_needs_no_open_corner_and_no_mark():
    maze = Maze.from_array([[1, 0, 0, 1]], "any", "any")
    assert (maze.start, maze.goal, maze.count(), maze.count(start=(0, 1))) == (None, None, 4, 2)
    assert Maze("S.\n.X", goal="any").count() == 3


def test_several_goals_need_a_choice_but_for_the_nearest():
    maze = Maze(TWO_GOALS)
    assert (maze.goal, sorted(maze.goals), maze.shortest().end, maze.reach()) == (None, [(0, 0), (0, 5)], (0, 5), True)
    assert maze.shortest(goal=(0, 0)).steps == 3
    for question in maze.longest, maze.lengths, maze.count, lambda: next(maze.routes()):
        with pytest.raises(ValueError, match="several starts or goals"):
            question()


def test_a_puzzle_carries_its_rules():
    puzzle = Maze(ZIP, format="zip")
    assert Maze(str(puzzle), format="zip") == puzzle
    route = puzzle.solve()
    assert (route.steps, route.start, route.end) == (8, (0, 0), (2, 0))


@pytest.mark.parametrize("maze", [YARD, THIN, Maze(TWO_GOALS), Maze.from_array([[0]]), Maze.from_array(WALLS)])
def test_the_text_reads_back(maze):
    assert Maze(str(maze)) == maze


def test_mazes_pickle_and_differ_in_all_that_they_hold():
    mazes = [YARD, THIN, Maze(TWO_GOALS), Maze(ZIP, format="zip"), Maze(str(YARD), goal="any")]
    mazes += [Maze.from_array(np.zeros((2, 3))), Maze.from_array(YARD.walls, goal=(0, 1))]
    assert len(set(mazes)) == len(mazes)
    for twins in pickle.loads(pickle.dumps(mazes)), copy.deepcopy(mazes):
        assert twins == mazes and set(twins) == set(mazes)


def test_routes_and_exceptions_cross_processes():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        route = pool.apply(YARD.shortest, kwds={"start": "any", "via": [(0, 2)]})
        assert (route.start, route.steps) == ((0, 2), 3) and "<svg" in route._repr_svg_()
        with pytest.raises(NoRoute, match="odd") as no:
            pool.apply(YARD.exact, (6,))
        assert no.value.kind == "parity"


def test_files_of_text_and_pictures(tmp_path):
    (tmp_path / "maze.csv").write_text("1,1,0\n0,1,1\n")
    assert mazewalk.read(tmp_path / "maze.csv", walls=0).shortest().moves == "RDR"
    assert Maze("2,0,-1\n-1,0,3", walls=-1, start_mark=2, goal_mark=3).shortest().moves == "RDR"
    maze = mazewalk.generate(11, 11, corridors=0.1, seed=1)
    maze.save_picture(tmp_path / "maze.png")
    for read in mazewalk.read(str(tmp_path / "maze.png")), Maze((tmp_path / "maze.png").read_bytes()):
        assert read.shortest().steps == maze.shortest().steps


def test_what_cannot_be_read_says_why(tmp_path):
    for call, error, cause in [
        (lambda: mazewalk.read(tmp_path / "absent.txt"), FileNotFoundError, "absent.txt"),
        (lambda: mazewalk.read(tmp_path), OSError, tmp_path.name),
        (lambda: Maze("S..\n.?.\n..D"), ValueError, "line 2"),
        (lambda: Maze("SD", format="gird"), ValueError, "grid"),
        (lambda: Maze("SD", wall="#"), TypeError, "wall"),
        (lambda: Maze(np.zeros((2, 2))), TypeError, "from_array"),
        (lambda: YARD.save_picture(tmp_path / "maze.jpg"), ValueError, "png"),
    ]:
        with pytest.raises(error, match=cause):
            call()


def test_mazes_and_routes_draw_themselves():
    plain, solved = (ElementTree.fromstring(drawn._repr_svg_()) for drawn in (YARD, YARD.shortest()))
    assert plain.tag.endswith("svg") and len(solved) > len(plain)


def test_text_and_pickles_keep_the_rules_and_the_steps():
    text = "S..\n...\n\nto any\nvia 1,1\nsteps 3\n"
    maze = Maze(text)
    assert str(maze) == str(pickle.loads(pickle.dumps(maze))) == text
    assert maze.exact().steps == maze.steps == 3
    assert (1, 1) in map(tuple, maze.solve(via=[(0, 2)]).positions)
    puzzle = Maze(ZIP, format="zip")
    assert Maze(str(puzzle)) == puzzle
