// The canvas on which the maze is drawn and edited.

import { button, element, freshContext, setText } from "../dom";
import type { Outcome } from "../engine/protocol";
import { type Cell, EAST, fixedEnds, has, position, rulesInForce, SOUTH, startNumber, WALL } from "../model/maze";
import type { Store } from "../model/store";
import { Cursor } from "./keyboard";
import { paint } from "./paint";
import { followPointers, type Surface } from "./pointer";
import type { Scene } from "./scene";
import type { Brush } from "./tools";
import { Viewport } from "./viewport";

const ZOOM_STEP = 1.6;

export class Board implements Surface {
  readonly canvas = element("board", HTMLCanvasElement);
  readonly view = new Viewport();
  readonly #readout = element("readout", HTMLElement);
  readonly #zoomIn = button("zoom-in", () => this.#zoom(ZOOM_STEP));
  readonly #zoomOut = button("zoom-out", () => this.#zoom(1 / ZOOM_STEP));
  readonly #cursor: Cursor;
  #scene: Scene;
  #pointed?: Cell;
  #frame = 0;

  constructor(store: Store, brush: Brush) {
    this.#scene = { maze: store.maze };
    this.#cursor = new Cursor(this, store, brush);
    followPointers(this, store, brush);
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
    // Input must find the view of the maze at hand, even before that is drawn.
    store.subscribe(() => this.view.frame(store.maze, this.view.width, this.view.height));
  }

  /** `outcome` must be about `maze`. */
  show(maze: Scene["maze"], outcome?: Outcome): void {
    const { route, heat } = outcome ?? {};
    if (maze === this.#scene.maze && route === this.#scene.route && heat === this.#scene.heat) return;
    this.#scene = { maze, route, heat };
    this.#draw();
  }

  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  pointAt(cell: Cell | undefined): void {
    this.#pointed = cell;
    // Only the keyboard's moves are worth reading aloud.
    this.#readout.ariaLive = this.#cursor.shownAt === undefined ? "off" : "polite";
    setText(
      this.#readout,
      cell === undefined || cell >= this.#scene.maze.cells.length ? "" : describe(this.#scene, cell),
    );
  }

  #zoom(factor: number): void {
    this.view.zoom(factor);
    this.redraw();
  }

  #draw(): void {
    const [{ canvas, view }, { maze }, cursor] = [this, this.#scene, this.#cursor.shownAt];
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    canvas.parentElement?.style.setProperty("--shape", String(maze.rows / maze.columns));
    const context = freshContext(canvas, canvas.clientWidth, canvas.clientHeight);
    view.frame(maze, canvas.width, canvas.height);
    paint(context, { ...this.#scene, cursor }, view);
    canvas.ariaLabel = `The maze, of ${maze.rows} rows and ${maze.columns} columns`;
    canvas.classList.toggle("keyboard", cursor !== undefined);
    [this.#zoomIn.disabled, this.#zoomOut.disabled] = [!view.canZoomIn, !view.isZoomed];
    this.pointAt(this.#pointed);
  }
}

function describe({ maze, heat }: Scene, cell: Cell): string {
  const { via, at } = rulesInForce(maze);
  const facts = [
    has(maze, cell, WALL) && "wall",
    ...fixedEnds(maze).filter((end) => maze[end] === cell),
    via.includes(cell) && "to pass",
    ...at.filter(([other]) => other === cell).map(([, steps]) => `number ${steps + startNumber(maze)}`),
    has(maze, cell, EAST) && "thin wall to the right",
    has(maze, cell, SOUTH) && "thin wall below",
    heat && !has(maze, cell, WALL) && `on ${heat[cell]} % of the routes`,
  ];
  return [position(maze, cell), ...facts].filter(Boolean).join(" · ");
}
