// Drawing with the keyboard, by a cursor on the maze.

import { edgeBetween, erased, withEnd, withThinWalls } from "../model/edits";
import { type Cell, cellAt, has, place } from "../model/maze";
import type { Store } from "../model/store";
import type { Surface } from "./pointer";
import { type Brush, press } from "./tools";

const ARROWS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Cursor {
  #row = 0;
  #column = 0;
  #isShown = false;

  constructor(
    private readonly surface: Surface,
    private readonly store: Store,
    private readonly brush: Brush,
  ) {
    const { canvas } = surface;
    canvas.addEventListener("focus", () => this.#show(canvas.matches(":focus-visible")));
    canvas.addEventListener("blur", () => this.#show(false));
    canvas.addEventListener("pointerdown", () => this.#show(false));
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#obey(event)) return;
      event.preventDefault();
      this.#show(true);
    });
  }

  /** Where it is, while the keyboard is in use. */
  get shownAt(): Cell | undefined {
    return this.#isShown ? this.#cell : undefined;
  }

  get #cell(): Cell {
    const { rows, columns } = this.store.maze;
    return Math.min(this.#row, rows - 1) * columns + Math.min(this.#column, columns - 1);
  }

  #show(isShown: boolean): void {
    this.#isShown = isShown;
    if (isShown) this.surface.view.reveal(this.store.maze, this.#cell);
    this.surface.pointAt(this.shownAt);
    this.surface.redraw();
  }

  /** Returns whether the key means anything here. */
  #obey({ key, shiftKey }: KeyboardEvent): boolean {
    const [{ store }, { maze }, cell] = [this, this.store, this.#cell];
    const [row, column] = place(maze, cell);
    const arrow = ARROWS[key];
    if (arrow) {
      const next = cellAt(maze, row + arrow[0], column + arrow[1]);
      const edge = edgeBetween(maze, cell, next);
      if (!shiftKey) [this.#row, this.#column] = place(maze, next ?? cell);
      else if (edge) store.edit(withThinWalls(maze, [edge], !has(maze, ...edge)));
    } else if (key === " " || key === "Enter") {
      // Off centre, so that the thin wall tool takes the side to the right.
      press(store, this.brush, { row: row + 0.5, column: column + 0.9 }).lift?.();
    } else if (key === "Delete" || key === "Backspace") {
      store.edit(erased(maze, [cell]));
    } else if (/^[sd]$/i.test(key)) {
      store.edit(withEnd(maze, key.toLowerCase() === "s" ? "start" : "goal", cell));
    } else {
      return false;
    }
    return true;
  }
}
