// Editing the maze: with the tool in hand, by dragging an end, or with keys at a cursor.

import { endRadius } from "../board/pen";
import type { Hand } from "../board/pointer";
import { ARROW_KEYS, beside, type Stroke } from "../board/strokes";
import type { Point, Viewport } from "../board/viewport";
import { edgeBetween, erased, withBits, withEnd } from "../model/edits";
import { type Cell, cellAt, type End, fixedEnds, has, type Maze, place } from "../model/maze";
import { mazeAsked } from "../model/question";
import type { Store } from "../model/store";
import { type Brush, press } from "./tools";

export class Editor implements Hand {
  readonly showsCursor = false;
  #row = 0;
  #column = 0;

  constructor(
    readonly history: Store,
    private readonly brush: Brush,
  ) {}

  get grid(): Maze {
    return this.history.maze;
  }

  get cursor(): Cell {
    const { rows, columns } = this.grid;
    return Math.min(this.#row, rows - 1) * columns + Math.min(this.#column, columns - 1);
  }

  press(at: Point, view: Viewport): Stroke | undefined {
    const [{ history: store, brush }, held] = [this, this.#endUnder(at, view)];
    if (!held) return press(store, brush, at);
    const first = cellAt(this.grid, at.row, at.column);
    let isTap = true;
    return {
      move: ({ row, column }) => {
        const cell = cellAt(this.grid, row, column);
        isTap &&= cell === first;
        if (cell !== undefined && !isTap) store.edit(withEnd(this.grid, ...held, cell));
      },
      // The tools that mark cells must be able to mark an end too.
      lift: () => isTap && brush.tool !== "wall" && brush.tool !== "thin" && press(store, brush, at)?.lift?.(),
    };
  }

  pointerAt(at: Point, view: Viewport): string {
    return this.#endUnder(at, view) || this.brush.tool === "move" ? "grab" : "";
  }

  obey({ key, shiftKey }: KeyboardEvent): boolean {
    const { history: store, grid: maze, cursor } = this;
    const [[row, column], arrow] = [place(maze, cursor), ARROW_KEYS[key]];
    if (arrow) {
      const next = beside(maze, cursor, arrow);
      const edge = edgeBetween(maze, cursor, next);
      if (!shiftKey) [this.#row, this.#column] = place(maze, next ?? cursor);
      else if (edge) store.edit(withBits(maze, [edge], !has(maze, ...edge)));
    } else if (key === " " || key === "Enter") {
      // Off centre, so that the thin wall tool takes the side to the right.
      press(store, this.brush, { row: row + 0.5, column: column + 0.9 })?.lift?.();
    } else if (key === "Delete" || key === "Backspace") {
      store.edit(erased(maze, [cursor]));
    } else if (/^[sd]$/i.test(key)) {
      store.edit(withEnd(maze, key.toLowerCase() === "s" ? "start" : "goal", 0, cursor));
    } else if (/^\d$/.test(key)) {
      document.querySelector<HTMLElement>(`#tools [aria-keyshortcuts="${key}"]`)?.click();
    } else {
      return false;
    }
    return true;
  }

  #endUnder(at: Point, view: Viewport): [end: End, index: number] | undefined {
    const maze = mazeAsked(this.history.state);
    const reach = Math.max(this.brush.tool === "thin" ? 0 : 0.5, endRadius(view) / view.side);
    const isNear = (cell: Cell) => {
      const [row, column] = place(maze, cell);
      return Math.max(Math.abs(at.row - row - 0.5), Math.abs(at.column - column - 0.5)) < reach;
    };
    const found = fixedEnds(maze).map((end): [End, number] => [end, maze.ends[end].findIndex(isNear)]);
    return found.findLast(([, index]) => index >= 0);
  }
}
