// A canvas on which a maze or a puzzle is drawn, and drawn on.

import { button, element, setText } from "../dom";
import type { Cell, Grid } from "../model/maze";
import { Pen } from "./pen";
import { followPointers, type Hand, type Surface } from "./pointer";
import { Viewport } from "./viewport";

const ZOOM_STEP = 1.6;

export interface Picture {
  readonly grid: Grid;
  /** For those who cannot see it. */
  readonly name: string;
  paint(pen: Pen): void;
  /** What is on a cell, in words. */
  describe(cell: Cell): string;
}

export class Board implements Surface {
  readonly canvas: HTMLCanvasElement;
  readonly view = new Viewport();
  readonly #readout: HTMLElement;
  readonly #zoomIn: HTMLButtonElement;
  readonly #zoomOut: HTMLButtonElement;
  #picture?: Picture;
  #pointed?: Cell;
  #hasKeyboard = false;
  #frame = 0;

  /** The ids of its canvas, readout and zoom buttons begin with `prefix`. */
  constructor(
    prefix: string,
    private readonly hand: Hand,
  ) {
    const canvas = element(`${prefix}board`, HTMLCanvasElement);
    [this.canvas, this.#readout] = [canvas, element(`${prefix}readout`, HTMLElement)];
    this.#zoomIn = button(`${prefix}zoom-in`, () => this.#zoom(ZOOM_STEP));
    this.#zoomOut = button(`${prefix}zoom-out`, () => this.#zoom(1 / ZOOM_STEP));
    followPointers(this, hand);
    canvas.addEventListener("focus", () => this.#useKeyboard(canvas.matches(":focus-visible")));
    canvas.addEventListener("blur", () => this.#useKeyboard(false));
    canvas.addEventListener("pointerdown", () => this.#useKeyboard(false));
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.#obey(event)) return;
      event.preventDefault();
      this.#useKeyboard(true);
    });
    new ResizeObserver(() => this.#draw()).observe(canvas);
    // Input must find the view of the grid at hand, even before that is drawn.
    hand.history.subscribe(() => this.view.frame(hand.grid, this.view.width, this.view.height));
  }

  show(picture: Picture): void {
    this.#picture = picture;
    this.#draw();
  }

  redraw(): void {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  pointAt(cell: Cell | undefined): void {
    this.#pointed = cell;
    // Only the keyboard's moves are worth reading aloud.
    this.#readout.ariaLive = this.#hasKeyboard ? "polite" : "off";
    const isShown = cell !== undefined && cell < (this.#picture?.grid.cells.length ?? 0);
    setText(this.#readout, (isShown && this.#picture?.describe(cell)) || "");
  }

  #obey(event: KeyboardEvent): boolean {
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (factor) this.#zoom(factor);
    return factor !== undefined || this.hand.obey(event);
  }

  #useKeyboard(isUsed: boolean): void {
    this.#hasKeyboard = isUsed;
    if (isUsed) this.view.reveal(this.hand.grid, this.hand.cursor);
    this.pointAt(isUsed ? this.hand.cursor : undefined);
    this.redraw();
  }

  #zoom(factor: number): void {
    this.view.zoom(factor);
    this.redraw();
  }

  #draw(): void {
    const [{ canvas, view, hand }, picture] = [this, this.#picture];
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (!picture) return;
    canvas.parentElement?.style.setProperty("--shape", String(picture.grid.rows / picture.grid.columns));
    const pen = new Pen(canvas, [canvas.clientWidth, canvas.clientHeight], picture.grid, view);
    picture.paint(pen);
    if (this.#hasKeyboard || hand.showsCursor) {
      pen.outline(hand.cursor, pen.colours.floor, 5);
      pen.outline(hand.cursor, pen.colours.route, 3);
    }
    canvas.ariaLabel = picture.name;
    canvas.classList.toggle("keyboard", this.#hasKeyboard);
    [this.#zoomIn.disabled, this.#zoomOut.disabled] = [!view.canZoomIn, !view.isZoomed];
    this.pointAt(this.#pointed);
  }
}
