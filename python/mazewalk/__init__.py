"""Routes through grid mazes: shortest, cheapest, longest, of exactly T steps, counted, sampled and drawn.

Unless keywords say otherwise, a route moves up, down, left or right from the start to the goal, and enters
no cell twice.

>>> maze = Maze("S..X\\n.X..\\n...D")
>>> maze.exact(7).moves
'DDRRURD'
>>> maze.count()
4

A no raises `NoRoute` and a limit `Undecided`, so that neither can be taken for the other.
"""

from . import _pickling
from ._errors import NoRoute, Undecided
from ._limits import Progress
from ._maze import Maze, read
from ._native import VERSION as __version__
from ._numberlink import Lines, Numberlink
from ._practice import generate
from ._problems import Finding, JudgeTest, generate_tests, judge, problem, problems, stress
from ._puzzles import Deduction, Grade, Hint, Puzzle, generate_puzzles, grade, hint, write_sheet
from ._route import Route

__all__ = [
    "Deduction", "Finding", "Grade", "Hint", "JudgeTest", "Lines", "Maze", "NoRoute", "Numberlink", "Progress",
    "Puzzle", "Route", "Undecided", "__version__", "generate", "generate_puzzles", "generate_tests", "grade", "hint",
    "judge", "problem", "problems", "read", "stress", "write_sheet",
]  # fmt: skip

_pickling.register()

# Tracebacks and pickles then hold the public names, which do not change.
for _public in [globals()[name] for name in __all__ if name[0].isupper()]:
    _public.__module__ = __name__
