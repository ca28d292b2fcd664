// The drawing. A maze is never changed: an edit makes a new one, so identity tells whether an answer is current.

/** The most rows, and the most columns. */
export const MAX_SIDE = 512;

/** The most steps that can be asked for, or written on a cell. */
export const MAX_STEPS = 999_999_999;

/** The bits of a cell: it is a wall; a thin wall stands to its right; one stands below it. */
export const WALL = 1;
export const EAST = 2;
export const SOUTH = 4;

/** `row * columns + column`. */
export type Cell = number;

export interface Rules {
  readonly allCells: boolean;
  readonly via: readonly Cell[];
  readonly inOrder: boolean;
  readonly at: readonly (readonly [cell: Cell, steps: number])[];
  readonly freeStart: boolean;
  readonly freeGoal: boolean;
  readonly loop: boolean;
}

/** It keeps every rule and end that was drawn, also those that another rule sets aside: see `rulesInForce`. */
export interface Maze {
  readonly rows: number;
  readonly columns: number;
  readonly cells: Uint8Array;
  readonly start: Cell;
  readonly goal: Cell;
  readonly rules: Rules;
}

export const NO_RULES: Rules = {
  allCells: false,
  via: [],
  inOrder: false,
  at: [],
  freeStart: false,
  freeGoal: false,
  loop: false,
};

export function checkSize(rows: number, columns: number): void {
  if (![rows, columns].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new Error(`a maze here has 1 to ${MAX_SIDE} rows and columns; the command line takes larger ones`);
  }
}

export function emptyMaze(rows: number, columns: number): Maze {
  checkSize(rows, columns);
  return { rows, columns, cells: new Uint8Array(rows * columns), start: 0, goal: rows * columns - 1, rules: NO_RULES };
}

export function has(maze: Maze, cell: Cell, bit: number): boolean {
  return ((maze.cells[cell] ?? 0) & bit) !== 0;
}

export function place(maze: Maze, cell: Cell): [row: number, column: number] {
  return [Math.floor(cell / maze.columns), cell % maze.columns];
}

export function cellAt(maze: Maze, row: number, column: number): Cell | undefined {
  const isInside = row >= 0 && row < maze.rows && column >= 0 && column < maze.columns;
  return isInside ? Math.floor(row) * maze.columns + Math.floor(column) : undefined;
}

/** `ROW,COLUMN`. */
export function position(maze: Maze, cell: Cell): string {
  return place(maze, cell).join(",");
}

export function openCells(maze: Maze): number {
  let walls = 0;
  for (let cell = 0; cell < maze.cells.length; cell++) walls += (maze.cells[cell] ?? 0) & WALL;
  return maze.cells.length - walls;
}

/** A loop has no goal and no direction, so it sets aside the rules that need one. */
export function rulesInForce({ rules }: Maze): Rules {
  const inOrder = rules.inOrder && rules.via.length > 0;
  return rules.loop ? { ...rules, inOrder: false, at: [], freeGoal: false } : { ...rules, inOrder };
}

export function hasRules({ rules }: Maze): boolean {
  return rules.allCells || rules.freeStart || rules.freeGoal || rules.loop || rules.via.length + rules.at.length > 0;
}

/** A number on a cell is the steps to it, but under the rules of Numbrix the start is 1, as in the engine's pictures. */
export function startNumber({ rules }: Maze): 0 | 1 {
  return rules.allCells && rules.freeStart && rules.freeGoal ? 1 : 0;
}

export type End = "start" | "goal";

/** The ends that lie on a given cell. */
export function fixedEnds({ rules }: Maze): End[] {
  const ends: End[] = rules.freeStart ? [] : ["start"];
  return rules.freeGoal || rules.loop ? ends : [...ends, "goal"];
}
