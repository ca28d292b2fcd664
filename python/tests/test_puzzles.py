import pickle
from itertools import islice

import pytest

import mazewalk
from mazewalk import Maze, NoRoute, Numberlink, Undecided

BOARD = "A.B\n...\nA.B"


def test_numberlink_is_solved_listed_counted_and_checked():
    puzzle, flow = Numberlink(BOARD), Numberlink(BOARD, format="flow")
    assert (puzzle.shape, puzzle.pairs["B"], puzzle.is_flow, flow.is_flow) == ((3, 3), ((0, 2), (2, 2)), False, True)
    # Either line may take the middle column, wholly or by two of its cells.
    assert (puzzle.count(), len(set(puzzle.solutions())), flow.count()) == (7, 7, 0)
    lines = puzzle.check("A: DD; 2,2 UU")
    assert (lines["A"], str(lines)) == (((0, 0), (1, 0), (2, 0)), "A: DD; B: DD")
    assert puzzle.check(lines) == puzzle.check(lines.values()) == lines and puzzle.solve() in set(puzzle.solutions())
    assert pickle.loads(pickle.dumps([flow, lines])) == [flow, lines] and "<svg" in lines._repr_svg_()
    with pytest.raises(NoRoute, match="stays empty"):
        flow.check(lines)
    with pytest.raises(NoRoute):
        flow.solve()
    with pytest.raises(Undecided):
        puzzle.solve(time_limit=0)


def test_bad_boards_are_value_errors():
    with pytest.raises(ValueError, match="label B stands only once"):
        Numberlink("A.B\nA..")
    with pytest.raises(ValueError, match="Numberlink"):
        Maze(BOARD, format="flow")
    with pytest.raises(ValueError, match="levels"):
        mazewalk.grade(Numberlink(BOARD))
    assert Numberlink("AxA\n...", walls="x").walls.sum() == 1


@pytest.mark.parametrize("kind", ["zip", "numbrix", "hidato", "flow", "fill"])
def test_hints_solve_generated_puzzles(kind, tmp_path):
    puzzles = list(islice(mazewalk.generate_puzzles(kind, 5, 5, level="medium", seed=1), 2))
    assert puzzles == list(islice(mazewalk.generate_puzzles(kind, 5, 5, seed=1), 2))
    for puzzle in puzzles:
        assert (puzzle.kind, puzzle.level, mazewalk.grade(puzzle.board).level) == (kind, "medium", "medium")
        marks, trials = [], 0
        while (hint := mazewalk.hint(puzzle, marks)).kind == "next":
            marks += hint.facts
            trials += hint.deduction.trial
        assert (hint.kind, trials) == ("solved", 1)
    mazewalk.write_sheet(puzzles, tmp_path / "sheet.html")
    assert (tmp_path / "sheet.html").read_text().count("<svg") == 4


def test_mistakes_and_improper_puzzles():
    puzzle, wrong = Maze("1 . 2\n. . .\n3 . 4", format="zip"), ("link", (0, 0), (1, 0))
    assert (mazewalk.hint(puzzle, [wrong]).kind, mazewalk.hint(puzzle, [wrong]).facts) == ("mistake", (wrong,))
    with pytest.raises(TypeError, match="a mark is"):
        mazewalk.hint(puzzle, [7])
    with pytest.raises(NoRoute) as raised:
        mazewalk.grade(Maze("1 . .\n. . .\n. . 2", format="zip"))
    assert raised.value.kind == "not_unique"
    with pytest.raises(ValueError, match="no more than"):
        list(mazewalk.generate_puzzles("zip", 2, 2))
    with pytest.raises(ValueError, match="no kind"):
        mazewalk.generate_puzzles("sudoku", 9, 9)
