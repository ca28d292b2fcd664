// Changes to a maze. Each returns the same maze if it changes nothing.

import {
  type Cell,
  cellAt,
  EAST,
  type End,
  emptyMaze,
  fixedCells,
  fixedEnds,
  type Grid,
  has,
  type Maze,
  place,
  type Rules,
  SOUTH,
  WALL,
} from "./maze";
import { FLOOR, withGround } from "./terrain";

/** A place for a thin wall. */
export type Edge = readonly [cell: Cell, side: typeof EAST | typeof SOUTH];

/** The edge between two neighbouring cells, if both exist. */
export function edgeBetween(grid: Grid, one: Cell | undefined, other: Cell | undefined): Edge | undefined {
  if (one === undefined || other === undefined) return undefined;
  return [Math.min(one, other), Math.abs(one - other) === grid.columns ? SOUTH : EAST];
}

/** Puts up or takes down walls of either kind, and minds nothing else. */
export function withBits<G extends Grid>(grid: G, bits: readonly (readonly [Cell, number])[], value: boolean): G {
  if (bits.every(([cell, bit]) => has(grid, cell, bit) === value)) return grid;
  const cells = grid.cells.slice();
  for (const [cell, bit] of bits) cells[cell] = ((cells[cell] ?? 0) & ~bit) | (value ? bit : 0);
  return { ...grid, cells };
}

function withoutMarks(maze: Maze, cells: readonly Cell[]): Maze {
  const via = maze.rules.via.filter((cell) => !cells.includes(cell));
  const at = maze.rules.at.filter(([cell]) => !cells.includes(cell));
  const isSame = via.length === maze.rules.via.length && at.length === maze.rules.at.length;
  return withGround(isSame ? maze : { ...maze, rules: { ...maze.rules, via, at } }, cells, FLOOR);
}

/** A wall replaces marks and terrain, but passes over an end. */
export function withWalls(maze: Maze, cells: readonly Cell[], wall: boolean): Maze {
  const spared = wall ? fixedCells(maze) : [];
  const painted = cells.filter((cell) => !spared.includes(cell));
  const bits = painted.map((cell) => [cell, WALL] as const);
  return withBits(wall ? withoutMarks(maze, painted) : maze, bits, wall);
}

/** Bare floor, with no thin wall on any side. Only the last start and the last goal stay. */
export function erased(maze: Maze, cells: readonly Cell[]): Maze {
  const bits = cells.flatMap((cell): (readonly [Cell, number])[] => {
    const [row, column] = place(maze, cell);
    const before = [cellAt(maze, row - 1, column), cellAt(maze, row, column - 1)];
    const edges = before.map((other) => edgeBetween(maze, cell, other)).filter((edge) => edge !== undefined);
    return [[cell, WALL | EAST | SOUTH], ...edges];
  });
  let bare = withBits(withoutMarks(maze, cells), bits, false);
  for (const end of fixedEnds(maze)) {
    for (const cell of cells) if (bare.ends[end].includes(cell)) bare = togglingEnd(bare, end, cell);
  }
  return bare;
}

function withEnds(maze: Maze, end: End, cells: readonly Cell[]): Maze {
  return { ...maze, ends: { ...maze.ends, [end]: cells } };
}

/** Moves the end with that index. It goes neither into a wall nor onto its like. */
export function withEnd(maze: Maze, end: End, index: number, cell: Cell): Maze {
  const isTaken = maze.ends[end].includes(cell) || has(maze, cell, WALL);
  return isTaken ? maze : withEnds(maze, end, maze.ends[end].with(index, cell));
}

/** Adds one more start or goal, or takes it away unless it is the last. */
export function togglingEnd(maze: Maze, end: End, cell: Cell): Maze {
  const others = maze.ends[end].filter((other) => other !== cell);
  if (others.length === 0) return maze;
  return withEnds(withWalls(maze, [cell], false), end, maze.ends[end].includes(cell) ? others : [...others, cell]);
}

/** An end that comes back into force opens its cell, which may have become a wall meanwhile. */
export function withRules(maze: Maze, change: Partial<Rules>): Maze {
  const changed = { ...maze, rules: { ...maze.rules, ...change } };
  const returning = fixedEnds(changed).filter((end) => !fixedEnds(maze).includes(end));
  const cells = returning.flatMap((end) => maze.ends[end]);
  return withWalls(changed, cells, false);
}

export function togglingVia(maze: Maze, cell: Cell): Maze {
  const others = maze.rules.via.filter((other) => other !== cell);
  const via = others.length < maze.rules.via.length ? others : [...others, cell];
  return withRules(withWalls(maze, [cell], false), { via });
}

export function togglingNumber(maze: Maze, cell: Cell, number: number): Maze {
  const others = maze.rules.at.filter(([other]) => other !== cell);
  const at = others.length < maze.rules.at.length ? others : [...others, [cell, number] as const];
  return withRules(withWalls(maze, [cell], false), { at });
}

/** The walls at another size, from the top left. */
export function resizedGrid(grid: Grid, rows: number, columns: number): Grid {
  const blank = emptyMaze(rows, columns);
  const cells = blank.cells.map((_, cell) => {
    const [row, column] = place(blank, cell);
    const onRim = (column === columns - 1 ? EAST : 0) | (row === rows - 1 ? SOUTH : 0);
    return (grid.cells[cellAt(grid, row, column) ?? -1] ?? 0) & ~onRim;
  });
  return { rows, columns, cells };
}

/** Keeps the top left. If all starts, or all goals, fall outside, one moves to the nearest cell and opens it. */
export function resized(maze: Maze, rows: number, columns: number): Maze {
  if (rows === maze.rows && columns === maze.columns) return maze;
  const grid = resizedGrid(maze, rows, columns);
  const moved = (cell: Cell) => cellAt(grid, ...place(maze, cell)) ?? [];
  const nearest = (cell: Cell) => {
    const [row, column] = place(maze, cell);
    return Math.min(row, rows - 1) * columns + Math.min(column, columns - 1);
  };
  const kept = (end: End) => {
    const inside = maze.ends[end].flatMap(moved);
    return inside.length > 0 ? inside : maze.ends[end].slice(0, 1).map(nearest);
  };
  const plane = <Plane extends Float64Array | Uint32Array | Uint8Array>(
    old: Plane | undefined,
    type: new (length: number) => Plane,
    bare: number,
  ) => {
    if (!old) return undefined;
    const made = new type(rows * columns);
    for (let cell = 0; cell < made.length; cell++) made[cell] = old[cellAt(maze, ...place(grid, cell)) ?? -1] ?? bare;
    return made.some((entry) => entry !== bare) ? made : undefined;
  };
  const at = maze.rules.at.flatMap(([cell, number]) => [moved(cell)].flat().map((to) => [to, number] as const));
  const result: Maze = {
    ...grid,
    ends: { start: kept("start"), goal: kept("goal") },
    rules: { ...maze.rules, via: maze.rules.via.flatMap(moved), at },
    costs: plane(maze.costs, Float64Array, 1),
    rewards: plane(maze.rewards, Uint32Array, 0),
    features: plane(maze.features, Uint8Array, 0),
  };
  return withWalls(result, fixedCells(result), false);
}
