// The cells and the edges that a pointer goes over.

import { type Edge, edgeBetween } from "../model/edits";
import { type Cell, cellAt, type Grid, has, place } from "../model/maze";
import type { Point } from "./viewport";

export const ARROW_KEYS: Record<string, readonly [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The rest of a press. */
export interface Stroke {
  move?(to: Point): void;
  lift?(): void;
}

export function beside(grid: Grid, cell: Cell, [down, across]: readonly [number, number]): Cell | undefined {
  const [row, column] = place(grid, cell);
  return cellAt(grid, row + down, column + across);
}

/** The whole points after `from` up to `to`, each beside the last, so that a fast stroke leaves no gap. */
function line(from: Point, to: Point): Point[] {
  const [down, across] = [to.row - from.row, to.column - from.column];
  const length = Math.abs(down) + Math.abs(across);
  return Array.from({ length }, (_, index) => {
    const rows = Math.round(((index + 1) * Math.abs(down)) / length);
    return { row: from.row + Math.sign(down) * rows, column: from.column + Math.sign(across) * (index + 1 - rows) };
  });
}

function snapped({ row, column }: Point, snap: (value: number) => number): Point {
  return { row: snap(row), column: snap(column) };
}

/** Gives `take` every cell that the pointer enters after the one that it is on. */
export function sweep(grid: Grid, from: Point, take: (cells: Cell[]) => void): Stroke {
  let last = snapped(from, Math.floor);
  return {
    move(to) {
      const next = snapped(to, Math.floor);
      const cells = line(last, next).flatMap(({ row, column }) => cellAt(grid, row, column) ?? []);
      last = next;
      if (cells.length > 0) take(cells);
    },
  };
}

/** Like `sweep`, but only the middle of a cell counts, so that the pointer can cut across a corner. */
export function sweepMiddles(grid: Grid, from: Point, take: (cells: Cell[]) => void): Stroke {
  let [last, taken] = [from, cellAt(grid, from.row, from.column)];
  return {
    move(to) {
      const [down, across] = [to.row - last.row, to.column - last.column];
      const samples = Math.ceil(8 * Math.hypot(down, across));
      for (let sample = 1; sample <= samples; sample++) {
        const [row, column] = [last.row + (down * sample) / samples, last.column + (across * sample) / samples];
        const cell = cellAt(grid, row, column);
        if (cell === undefined || cell === taken || Math.hypot((row % 1) - 0.5, (column % 1) - 0.5) > 0.4) continue;
        taken = cell;
        take([cell]);
      }
      last = to;
    },
  };
}

/** Thin walls: a drag follows the grid's lines from corner to corner, and a tap takes the nearest side of its cell. */
export function trace(grid: Grid, from: Point, take: (edges: Edge[], wall: boolean) => void): Stroke {
  let corner = snapped(from, Math.round);
  let wall: boolean | undefined;
  const apply = (edges: (Edge | undefined)[]) => {
    const inside = edges.filter((edge) => edge !== undefined);
    if (!inside[0]) return;
    wall ??= !has(grid, ...inside[0]);
    take(inside, wall);
  };
  const between = (row: number, column: number, isLevel: boolean) => {
    const before = isLevel ? cellAt(grid, row - 1, column) : cellAt(grid, row, column - 1);
    return edgeBetween(grid, before, cellAt(grid, row, column));
  };
  return {
    move(to) {
      if (wall === undefined && Math.hypot(to.row - from.row, to.column - from.column) < 0.5) return;
      const edges = line(corner, snapped(to, Math.round)).map((next) => {
        const isLevel = corner.row === next.row;
        const edge = between(Math.min(corner.row, next.row), Math.min(corner.column, next.column), isLevel);
        corner = next;
        return edge;
      });
      apply(edges);
    },
    lift() {
      if (wall !== undefined) return;
      const [near, cell] = [snapped(from, Math.round), snapped(from, Math.floor)];
      const isLevel = Math.abs(from.row - near.row) < Math.abs(from.column - near.column);
      apply([isLevel ? between(near.row, cell.column, true) : between(cell.row, near.column, false)]);
    },
  };
}
