// Which part of the maze is on the canvas. Lengths are in the device's pixels.

import { type Cell, type Grid, place } from "../model/maze";

/** A place on the maze, in cells and their fractions. */
export interface Point {
  row: number;
  column: number;
}

/** In CSS pixels. */
const LARGEST_CELL = 84;
const MARGIN = 22;

export class Viewport {
  width = 1;
  height = 1;
  /** The side of a cell, and the maze's top left corner. */
  side = 1;
  left = 0;
  top = 0;
  #rows = 0;
  #columns = 0;
  /** 1 when the whole maze just fits. */
  #zoom = 1;
  #centre: Point = { row: 0, column: 0 };

  get isZoomed(): boolean {
    return this.#zoom > 1;
  }

  get canZoomIn(): boolean {
    return this.#zoom < this.#mostZoom;
  }

  /** A maze of another size is shown whole. */
  frame(maze: Grid, width: number, height: number): void {
    if (maze.rows !== this.#rows || maze.columns !== this.#columns) this.#zoom = 1;
    [this.#rows, this.#columns, this.width, this.height] = [maze.rows, maze.columns, width, height];
    this.#settle();
  }

  pointAt(x: number, y: number): Point {
    return { row: (y - this.top) / this.side, column: (x - this.left) / this.side };
  }

  /** What lies at `x, y` stays there. */
  zoom(factor: number, x = this.width / 2, y = this.height / 2): void {
    const held = this.pointAt(x, y);
    this.#zoom *= factor;
    this.#settle();
    this.pan(x - this.left - held.column * this.side, y - this.top - held.row * this.side);
  }

  pan(x: number, y: number): void {
    this.#centre = { row: this.#centre.row - y / this.side, column: this.#centre.column - x / this.side };
    this.#settle();
  }

  reveal(maze: Grid, cell: Cell): void {
    const [row, column] = place(maze, cell);
    const shift = (from: number, room: number) =>
      Math.max(0, this.side - from) + Math.min(0, room - from - 2 * this.side);
    this.pan(shift(this.left + column * this.side, this.width), shift(this.top + row * this.side, this.height));
  }

  get #fittingSide(): number {
    const margins = 2 * MARGIN * devicePixelRatio;
    const fitting = Math.min((this.width - margins) / this.#columns, (this.height - margins) / this.#rows);
    return Math.max(0.1, Math.min(fitting, LARGEST_CELL * devicePixelRatio));
  }

  get #mostZoom(): number {
    return (LARGEST_CELL * devicePixelRatio) / this.#fittingSide;
  }

  #settle(): void {
    this.#zoom = Math.max(1, Math.min(this.#zoom, this.#mostZoom));
    const side = this.#fittingSide * this.#zoom;
    // Whole pixels keep the lines sharp, but would waste much of the room where cells are tiny.
    this.side = side >= 8 ? Math.floor(side) : side;
    const within = (centre: number, cells: number, room: number) => {
      const half = (room / 2 - MARGIN * devicePixelRatio) / this.side;
      return cells <= 2 * half ? cells / 2 : Math.max(half, Math.min(centre, cells - half));
    };
    this.#centre = {
      row: within(this.#centre.row, this.#rows, this.height),
      column: within(this.#centre.column, this.#columns, this.width),
    };
    this.left = Math.round(this.width / 2 - this.#centre.column * this.side);
    this.top = Math.round(this.height / 2 - this.#centre.row * this.side);
  }
}
