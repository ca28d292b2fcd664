// Changes to a maze. Each returns the same maze if it changes nothing.

import {
  type Cell,
  cellAt,
  EAST,
  type End,
  emptyMaze,
  fixedEnds,
  has,
  type Maze,
  place,
  type Rules,
  SOUTH,
  WALL,
} from "./maze";

/** A place for a thin wall. */
export type Edge = readonly [cell: Cell, side: typeof EAST | typeof SOUTH];

/** The edge between two neighbouring cells, if both exist. */
export function edgeBetween(maze: Maze, one: Cell | undefined, other: Cell | undefined): Edge | undefined {
  if (one === undefined || other === undefined) return undefined;
  return [Math.min(one, other), Math.abs(one - other) === maze.columns ? SOUTH : EAST];
}

function withBits(maze: Maze, bits: readonly (readonly [Cell, number])[], value: boolean): Maze {
  if (bits.every(([cell, bit]) => has(maze, cell, bit) === value)) return maze;
  const cells = maze.cells.slice();
  for (const [cell, bit] of bits) cells[cell] = ((cells[cell] ?? 0) & ~bit) | (value ? bit : 0);
  return { ...maze, cells };
}

function withoutMarks(maze: Maze, cells: readonly Cell[]): Maze {
  const via = maze.rules.via.filter((cell) => !cells.includes(cell));
  const at = maze.rules.at.filter(([cell]) => !cells.includes(cell));
  const isSame = via.length === maze.rules.via.length && at.length === maze.rules.at.length;
  return isSame ? maze : { ...maze, rules: { ...maze.rules, via, at } };
}

/** A wall replaces marks, but passes over an end. */
export function withWalls(maze: Maze, cells: readonly Cell[], wall: boolean): Maze {
  const painted = wall ? cells.filter((cell) => fixedEnds(maze).every((end) => maze[end] !== cell)) : cells;
  const bits = painted.map((cell) => [cell, WALL] as const);
  return withBits(wall ? withoutMarks(maze, painted) : maze, bits, wall);
}

export function withThinWalls(maze: Maze, edges: readonly Edge[], wall: boolean): Maze {
  return withBits(maze, edges, wall);
}

/** Bare floor, with no thin wall on any side. */
export function erased(maze: Maze, cells: readonly Cell[]): Maze {
  const bits = cells.flatMap((cell): (readonly [Cell, number])[] => {
    const [row, column] = place(maze, cell);
    const before = [cellAt(maze, row - 1, column), cellAt(maze, row, column - 1)];
    const edges = before.map((other) => edgeBetween(maze, cell, other)).filter((edge) => edge !== undefined);
    return [[cell, WALL | EAST | SOUTH], ...edges];
  });
  return withBits(withoutMarks(maze, cells), bits, false);
}

/** An end does not move into a wall. */
export function withEnd(maze: Maze, end: End, cell: Cell): Maze {
  return maze[end] === cell || has(maze, cell, WALL) ? maze : { ...maze, [end]: cell };
}

/** An end that comes back into force opens its cell, which may have become a wall meanwhile. */
export function withRules(maze: Maze, change: Partial<Rules>): Maze {
  const changed = { ...maze, rules: { ...maze.rules, ...change } };
  const returning = fixedEnds(changed).filter((end) => !fixedEnds(maze).includes(end));
  const cells = returning.map((end) => maze[end]);
  return withWalls(changed, cells, false);
}

export function togglingVia(maze: Maze, cell: Cell): Maze {
  const others = maze.rules.via.filter((other) => other !== cell);
  const via = others.length < maze.rules.via.length ? others : [...others, cell];
  return withRules(withWalls(maze, [cell], false), { via });
}

export function togglingNumber(maze: Maze, cell: Cell, steps: number): Maze {
  const others = maze.rules.at.filter(([other]) => other !== cell);
  const at = others.length < maze.rules.at.length ? others : [...others, [cell, steps] as const];
  return withRules(withWalls(maze, [cell], false), { at });
}

/** Keeps the top left. An end that falls outside moves to the nearest cell, and opens it. */
export function resized(maze: Maze, rows: number, columns: number): Maze {
  if (rows === maze.rows && columns === maze.columns) return maze;
  const blank = emptyMaze(rows, columns);
  const moved = (cell: Cell) => cellAt(blank, ...place(maze, cell));
  const cells = blank.cells.map((_, cell) => {
    const [row, column] = place(blank, cell);
    const onRim = (column === columns - 1 ? EAST : 0) | (row === rows - 1 ? SOUTH : 0);
    return (maze.cells[cellAt(maze, row, column) ?? -1] ?? 0) & ~onRim;
  });
  const nearest = (cell: Cell) => {
    const [row, column] = place(maze, cell);
    return Math.min(row, rows - 1) * columns + Math.min(column, columns - 1);
  };
  const via = maze.rules.via.flatMap((cell) => moved(cell) ?? []);
  const at = maze.rules.at.flatMap(([cell, steps]) =>
    moved(cell) === undefined ? [] : [[nearest(cell), steps] as const],
  );
  const [start, goal] = [nearest(maze.start), nearest(maze.goal)];
  const result = { rows, columns, cells, start, goal, rules: { ...maze.rules, via, at } };
  const ends = fixedEnds(result).map((end) => result[end]);
  return withWalls(result, ends, false);
}
