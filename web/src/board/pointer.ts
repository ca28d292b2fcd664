// Mouse, pen and touch: one pointer draws, and two fingers, the other buttons or the wheel move the view.

import type { History } from "../model/history";
import { type Cell, cellAt, type Grid } from "../model/maze";
import type { Pixel } from "./pen";
import type { Stroke } from "./strokes";
import type { Point, Viewport } from "./viewport";

/** What pointers and keys do on a board. */
export interface Hand {
  readonly history: History<unknown, unknown>;
  readonly grid: Grid;
  /** Where keys act. */
  readonly cursor: Cell;
  /** Whether the cursor is shown even while no keys are used. */
  readonly showsCursor: boolean;
  /** Without a stroke, the pointer moves the view, or a finger scrolls the page. */
  press(at: Point, view: Viewport): Stroke | undefined;
  /** The shape of the mouse pointer there, as CSS names it. */
  pointerAt(at: Point, view: Viewport): string;
  /** Returns whether the key means anything here. */
  obey(event: KeyboardEvent): boolean;
}

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly view: Viewport;
  /** To be called when the view has moved. */
  redraw(): void;
  /** The cell that the user points at, by any means. */
  pointAt(cell: Cell | undefined): void;
}

export function followPointers(surface: Surface, hand: Hand): void {
  const [{ canvas, view }, { history }] = [surface, hand];
  const pressed = new Map<number, Pixel>();
  let stroke: Stroke | undefined;

  const pixelOf = (event: MouseEvent): Pixel => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio];
  };

  const moveView = (from: Pixel, to: Pixel, other?: Pixel) => {
    const share = other ? 0.5 : 1;
    view.pan(share * (to[0] - from[0]), share * (to[1] - from[1]));
    if (other) {
      const span = ([x, y]: Pixel) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      view.zoom(span(to) / span(from), (to[0] + other[0]) / 2, (to[1] + other[1]) / 2);
    }
    surface.redraw();
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A size that was typed takes effect as its field is left. The press was aimed at the grid before that.
    const isStale = document.activeElement?.matches("[data-typed]");
    canvas.focus({ preventScroll: true });
    if (isStale) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    if (stroke) {
      stroke = undefined;
      history.cancelStroke();
    } else if (pressed.size === 1 && event.button === 0) {
      history.beginStroke();
      stroke = hand.press(view.pointAt(...pixelOf(event)), view);
      if (!stroke) history.endStroke();
    }
  });

  // The page scrolls under a finger unless that draws, or moves the view.
  const onTouch = (event: TouchEvent) => {
    if (event.cancelable && (stroke || view.isZoomed || event.touches.length > 1)) event.preventDefault();
  };
  canvas.addEventListener("touchstart", onTouch, { passive: false });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    const at = view.pointAt(...to);
    if (stroke && from && history.isDrawing) {
      // The browser sends one event a frame, which holds the places in between.
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
        stroke.move?.(view.pointAt(...pixelOf(each)));
    } else if (from) {
      moveView(from, to, [...pressed].find(([id]) => id !== event.pointerId)?.[1]);
    } else {
      canvas.style.cursor = hand.pointerAt(at, view);
    }
    if (from) pressed.set(event.pointerId, to);
    surface.pointAt(cellAt(hand.grid, at.row, at.column));
  });

  const release = (event: PointerEvent) => {
    if (!pressed.delete(event.pointerId) || !stroke) return;
    if (event.type === "pointerup" && history.isDrawing) stroke.lift?.();
    stroke = undefined;
    history.endStroke();
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => surface.pointAt(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event: WheelEvent) => {
    // A pinch on a trackpad arrives as the wheel with Ctrl.
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && !view.isZoomed) return;
    event.preventDefault();
    if (zooms) view.zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), ...pixelOf(event));
    else view.pan(-event.deltaX * devicePixelRatio, -event.deltaY * devicePixelRatio);
    surface.redraw();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
