"""Solves a Zip or Numbrix table with OR-Tools CP-SAT on one worker: a circuit, and a step number for each cell.

Usage: cpsat_numbered.py FILE zip|numbrix SECONDS. Prints `solved` or `unsolved`, and the seconds of the search.
"""

import sys
import time
from itertools import pairwise
from pathlib import Path

from ortools.sat.python import cp_model


def build(table: list[list[int]], is_zip: bool) -> cp_model.CpModel:
    """Cells are numbered row by row, and one more node joins the route's end to its start."""
    columns, numbers = len(table[0]), [number for row in table for number in row]
    outside, model = len(numbers), cp_model.CpModel()
    steps = [model.new_int_var(0, outside - 1, f"step{cell}") for cell in range(outside)]
    clues = sorted((number, cell) for cell, number in enumerate(numbers) if number)

    links = [(cell, cell + 1) for cell in range(outside) if (cell + 1) % columns]
    links += [(cell, cell + columns) for cell in range(outside - columns)]
    arcs = []
    for tail, head in links + [link[::-1] for link in links]:
        taken = model.new_bool_var(f"arc{tail}-{head}")
        model.add(steps[head] == steps[tail] + 1).only_enforce_if(taken)
        arcs.append((tail, head, taken))
    for cell in [clues[0][1]] if is_zip else range(outside):
        first = model.new_bool_var(f"first{cell}")
        model.add(steps[cell] == 0).only_enforce_if(first)
        arcs.append((outside, cell, first))
    for cell in [clues[-1][1]] if is_zip else range(outside):
        arcs.append((cell, outside, model.new_bool_var(f"last{cell}")))
    model.add_circuit(arcs)

    if is_zip:
        for (_, earlier), (_, later) in pairwise(clues):
            model.add(steps[earlier] < steps[later])
    else:
        for number, cell in clues:
            model.add(steps[cell] == number - 1)
    return model


def main() -> None:
    path, kind, limit = sys.argv[1:]
    table = [[int(entry) for entry in line.split()] for line in Path(path).read_text().splitlines()]
    model, solver = build(table, kind == "zip"), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = float(limit)
    began = time.perf_counter()
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        sys.exit("the puzzle has no solution")
    print("unsolved" if status == cp_model.UNKNOWN else "solved", time.perf_counter() - began)


if __name__ == "__main__":
    main()
