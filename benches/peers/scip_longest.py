"""The longest route as an integer programme in SCIP, with loops forbidden as they turn up.

`scip_longest.py MAZE SECONDS` prints the steps of its best route, its bound, and the CPU seconds of the search.
"""

import sys
import time
from typing import Any

import networkx
import pyscipopt
from maze_graph import Cell, MazeGraph
from pyscipopt import quicksum
from pyscipopt.scip import PY_SCIP_RESULT as SCIP_RESULT


class NoLoops(pyscipopt.Conshdlr):  # type: ignore[misc, unused-ignore]
    """A set of cells without the ends is crossed twice for each of its cells that the route visits."""

    def __init__(self, maze: MazeGraph, model: Any) -> None:
        self.maze, self.touching = maze, maze.links_by_cell()
        self.taken = {link: model.addVar(vtype="B") for link in maze.links}
        self.visited = {cell: model.addVar(vtype="B") for cell in self.touching.keys() - {maze.start, maze.goal}}

    def islands(self, solution: Any) -> list[set[Cell]]:
        graph = networkx.Graph(
            link for link, taken in self.taken.items() if self.model.getSolVal(solution, taken) > 1e-4
        )
        return [cells for cells in networkx.connected_components(graph) if self.maze.start not in cells]

    def forbid_islands(self) -> dict[str, Any]:
        result = SCIP_RESULT.FEASIBLE
        for island in self.islands(None):
            shore = [self.taken[link] for cell in island for link in self.touching[cell] if not island.issuperset(link)]
            # A pseudo solution need not keep the degrees, so the goal can lie on an island.
            crossings = [1] if self.maze.goal in island else [2 * self.visited[cell] for cell in island]
            for least in crossings:
                self.model.addCons(quicksum(shore) >= least, removable=True)
            result = SCIP_RESULT.CONSADDED
        return {"result": result}

    def consenfolp(self, *_: Any) -> dict[str, Any]:
        return self.forbid_islands()

    def consenfops(self, *_: Any) -> dict[str, Any]:
        return self.forbid_islands()

    def conscheck(self, _constraints: Any, solution: Any, *_: Any) -> dict[str, Any]:
        return {"result": SCIP_RESULT.INFEASIBLE if self.islands(solution) else SCIP_RESULT.FEASIBLE}

    def conslock(self, _constraint: Any, kind: Any, positive: int, negative: int) -> None:
        for variables in (self.taken, self.visited):
            for variable in variables.values():
                self.model.addVarLocksType(variable, kind, positive + negative, positive + negative)


def main(path: str, seconds: float) -> None:
    maze, model = MazeGraph.read(path), pyscipopt.Model()
    maze.drop_unusable()
    rule = NoLoops(maze, model)
    for cell, links in rule.touching.items():
        at_cell = [rule.taken[link] for link in links]
        if cell in rule.visited:
            model.addCons(quicksum(at_cell) == 2 * rule.visited[cell])
            model.addConss([taken <= rule.visited[cell] for taken in at_cell])
        else:
            model.addCons(quicksum(at_cell) == 1)
    # Counting pairs of steps lets SCIP round its bound down to the right parity.
    pairs = model.addVar(vtype="I")
    model.addCons(quicksum(rule.taken.values()) - maze.parity() == 2 * pairs)
    model.setObjective(pairs, "maximize")
    model.includeConshdlr(rule, "no_loops", "", enfopriority=-1, chckpriority=-1, needscons=False)
    # These reductions assume that every constraint is known beforehand.
    for option in ("misc/allowstrongdualreds", "misc/allowweakdualreds"):
        model.setBoolParam(option, False)
    for option in ("misc/usesymmetry", "constraints/components/maxprerounds"):
        model.setIntParam(option, 0)
    model.setRealParam("limits/time", seconds)
    model.hideOutput()
    began = time.process_time()
    model.optimize()
    steps = 2 * round(model.getObjVal()) + maze.parity() if model.getNSols() else 0
    bound = 2 * int(min(model.getDualbound(), len(rule.touching)) + 1e-6) + maze.parity()
    print(steps, bound, time.process_time() - began)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
