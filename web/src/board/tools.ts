// What a press and a drag do to the maze, for each tool.

import {
  type Edge,
  edgeBetween,
  erased,
  togglingNumber,
  togglingVia,
  withEnd,
  withThinWalls,
  withWalls,
} from "../model/edits";
import { type Cell, cellAt, type End, has, type Maze, WALL } from "../model/maze";
import type { Store } from "../model/store";
import type { Point } from "./viewport";

export type Tool = "wall" | "thin" | "via" | "number" | "erase";

/** The tool in hand. */
export interface Brush {
  readonly tool: Tool;
  /** The steps for the next numbered cell. Taking them moves on to the next. */
  takeSteps(): number;
}

/** The rest of a press. */
export interface Stroke {
  move?(to: Point): void;
  lift?(): void;
}

/** A stroke that may begin outside the maze. */
export function press(store: Store, brush: Brush, at: Point): Stroke {
  const cell = cellAt(store.maze, at.row, at.column);
  switch (brush.tool) {
    case "wall": {
      const wall = cell === undefined || !has(store.maze, cell, WALL);
      return sweep(store, at, (maze, cells) => withWalls(maze, cells, wall));
    }
    case "erase":
      return sweep(store, at, erased);
    case "thin":
      return trace(store, at);
    // Marks wait for the lift, since the finger may yet turn out to be one of a pinch.
    case "via":
      return cell === undefined ? {} : { lift: () => store.edit(togglingVia(store.maze, cell)) };
    case "number":
      return cell === undefined ? {} : { lift: () => number(store, brush, cell) };
  }
}

export function dragEnd(store: Store, end: End): Stroke {
  return {
    move({ row, column }) {
      const cell = cellAt(store.maze, row, column);
      if (cell !== undefined) store.edit(withEnd(store.maze, end, cell));
    },
  };
}

function number(store: Store, brush: Brush, cell: Cell): void {
  const isNumbered = store.maze.rules.at.some(([other]) => other === cell);
  store.edit(togglingNumber(store.maze, cell, isNumbered ? 0 : brush.takeSteps()));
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

/** Changes every cell that the pointer crosses. */
function sweep(store: Store, from: Point, change: (maze: Maze, cells: Cell[]) => Maze): Stroke {
  const apply = (points: Point[]) => {
    const cells = points.flatMap(({ row, column }) => cellAt(store.maze, row, column) ?? []);
    store.edit(change(store.maze, cells));
  };
  let last = snapped(from, Math.floor);
  apply([last]);
  return {
    move(to) {
      const next = snapped(to, Math.floor);
      apply(line(last, next));
      last = next;
    },
  };
}

/** A drag follows the grid's lines from corner to corner. A tap takes the nearest side of its cell. */
function trace(store: Store, from: Point): Stroke {
  let corner = snapped(from, Math.round);
  let wall: boolean | undefined;
  const apply = (edges: (Edge | undefined)[]) => {
    const inside = edges.filter((edge) => edge !== undefined);
    if (!inside[0]) return;
    wall ??= !has(store.maze, ...inside[0]);
    store.edit(withThinWalls(store.maze, inside, wall));
  };
  const between = (row: number, column: number, isLevel: boolean) => {
    const before = isLevel ? cellAt(store.maze, row - 1, column) : cellAt(store.maze, row, column - 1);
    return edgeBetween(store.maze, before, cellAt(store.maze, row, column));
  };
  return {
    move(to) {
      if (wall === undefined && Math.hypot(to.row - from.row, to.column - from.column) < 0.5) return;
      const edges = line(corner, snapped(to, Math.round)).map((next) => {
        const edge = between(
          Math.min(corner.row, next.row),
          Math.min(corner.column, next.column),
          corner.row === next.row,
        );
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
