"""The longest route as a circuit in OR-Tools CP-SAT, on one worker.

`cpsat_longest.py MAZE SECONDS` prints the steps of its best route, its bound, and the seconds of the search.
"""

import sys

from maze_graph import MazeGraph
from ortools.sat.python import cp_model


def main(path: str, seconds: float) -> None:
    maze, model = MazeGraph.read(path), cp_model.CpModel()
    maze.drop_unusable()
    number = {cell: index for index, cell in enumerate(maze.links_by_cell())}
    moves = [
        (number[tail], number[head], model.new_bool_var(""))
        for link in maze.links
        for tail, head in (link, link[::-1])
        if tail != maze.goal and head != maze.start
    ]
    # An arc from a cell to itself leaves it out, and one from the goal to the start closes the route.
    skips = [
        (index, index, model.new_bool_var("")) for cell, index in number.items() if cell not in (maze.start, maze.goal)
    ]
    model.add_circuit([*moves, *skips, (number[maze.goal], number[maze.start], True)])
    pairs = model.new_int_var(0, len(number) // 2, "")
    model.add(sum(taken for _, _, taken in moves) == 2 * pairs + maze.parity())
    model.maximize(pairs)

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        steps, bound = (2 * round(half) + maze.parity() for half in (solver.objective_value, solver.best_objective_bound))
    else:
        steps, bound = 0, len(number)
    print(steps, bound, solver.wall_time)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
