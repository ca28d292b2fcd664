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

/** The walls, which mazes and puzzles have alike. */
export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly cells: Uint8Array;
}

export interface Rules {
  readonly allCells: boolean;
  readonly via: readonly Cell[];
  readonly inOrder: boolean;
  /** The numbers as they are shown: see `startNumber`. */
  readonly at: readonly (readonly [cell: Cell, number: number])[];
  readonly freeStart: boolean;
  readonly freeGoal: boolean;
  readonly edgeGoal: boolean;
  readonly loop: boolean;
  readonly revisit: boolean;
  readonly allKeys: boolean;
  /** As `--move-set` takes it. */
  readonly moves: string;
  readonly cornerWalls?: number;
  readonly maxSteps?: number;
  readonly breakWalls?: number;
}

/** Each plane has an entry for every cell, and is left out while all would be those of bare floor. */
export interface Terrain {
  readonly costs?: Float64Array;
  readonly rewards?: Uint32Array;
  /** The codes of `^ v < >` for arrows, `*` for grip, small letters for keys and capitals for their doors. */
  readonly features?: Uint8Array;
}

export type End = "start" | "goal";

/** It keeps every rule and end that was drawn, also those that another rule sets aside: see `inForce`. */
export interface Maze extends Grid, Terrain {
  /** At least one of each. */
  readonly ends: Readonly<Record<End, readonly Cell[]>>;
  readonly rules: Rules;
}

export const NO_RULES: Rules = {
  allCells: false,
  via: [],
  inOrder: false,
  at: [],
  freeStart: false,
  freeGoal: false,
  edgeGoal: false,
  loop: false,
  revisit: false,
  allKeys: false,
  moves: "UDLR",
};

export function checkSize(rows: number, columns: number): void {
  if (![rows, columns].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new Error(`a maze here has 1 to ${MAX_SIDE} rows and columns; the command line takes larger ones`);
  }
}

export function emptyMaze(rows: number, columns: number): Maze {
  checkSize(rows, columns);
  const ends = { start: [0], goal: [rows * columns - 1] };
  return { rows, columns, cells: new Uint8Array(rows * columns), ends, rules: NO_RULES };
}

export function has(grid: Grid, cell: Cell, bit: number): boolean {
  return ((grid.cells[cell] ?? 0) & bit) !== 0;
}

export function place(grid: Grid, cell: Cell): [row: number, column: number] {
  return [Math.floor(cell / grid.columns), cell % grid.columns];
}

export function cellAt(grid: Grid, row: number, column: number): Cell | undefined {
  const isInside = row >= 0 && row < grid.rows && column >= 0 && column < grid.columns;
  return isInside ? Math.floor(row) * grid.columns + Math.floor(column) : undefined;
}

/** `ROW,COLUMN`. */
export function position(grid: Grid, cell: Cell): string {
  return place(grid, cell).join(",");
}

export function openCells(grid: Grid): number {
  let walls = 0;
  for (let cell = 0; cell < grid.cells.length; cell++) walls += (grid.cells[cell] ?? 0) & WALL;
  return grid.cells.length - walls;
}

/** A number on a cell is the steps to it. But under the rules of Numbrix the start is 1, unless a cell has a 0. */
export function startNumber({ rules }: Maze): 0 | 1 {
  return countsFromOne(rules) && rules.at.every(([, number]) => number > 0) ? 1 : 0;
}

export function countsFromOne(rules: Rules): boolean {
  return rules.allCells && rules.freeStart && rules.freeGoal;
}

/** The ends that lie on given cells. */
export function fixedEnds({ rules }: Maze): End[] {
  const ends: End[] = rules.freeStart ? [] : ["start"];
  return rules.freeGoal || rules.edgeGoal || rules.loop ? ends : [...ends, "goal"];
}

export function fixedCells(maze: Maze): Cell[] {
  return fixedEnds(maze).flatMap((end) => maze.ends[end]);
}

export function hasDiagonals({ moves }: Rules): boolean {
  return moves === "king" || moves === "octile";
}
