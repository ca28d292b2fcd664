// What is to be drawn.

import type { Route } from "../engine/protocol";
import type { Cell, Maze } from "../model/maze";

export interface Scene {
  maze: Maze;
  route?: Route;
  heat?: Uint8Array;
  /** Where the keyboard is. */
  cursor?: Cell;
}

/** The cells of the route, in order. */
export function routeCells({ maze, route }: Scene): Int32Array {
  if (!route) return new Int32Array();
  const strides: Record<string, number> = { U: -maze.columns, D: maze.columns, L: -1, R: 1 };
  const cells = new Int32Array(route.moves.length + 1);
  cells[0] = route.start;
  for (let step = 0; step < route.moves.length; step++) {
    cells[step + 1] = (cells[step] ?? 0) + (strides[route.moves.charAt(step)] ?? 0);
  }
  return cells;
}

/** How strongly a cell is tinted by its percentage of the routes. The least still differs clearly from none. */
export function tint(percentage: number): number {
  return percentage === 0 ? 0 : 0.12 + 0.0088 * percentage;
}
