// Mouse, pen and touch: one pointer draws, and two fingers, the other buttons or the wheel move the view.

import { type Cell, cellAt, type End, fixedEnds, place } from "../model/maze";
import type { Store } from "../model/store";
import { endRadius } from "./paint";
import { type Brush, dragEnd, press, type Stroke } from "./tools";
import type { Point, Viewport } from "./viewport";

type Pixel = [x: number, y: number];

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly view: Viewport;
  /** To be called when the view has moved. */
  redraw(): void;
  /** The cell that the user points at, by any means. */
  pointAt(cell: Cell | undefined): void;
}

export function followPointers(surface: Surface, store: Store, brush: Brush): void {
  const { canvas, view } = surface;
  const pressed = new Map<number, Pixel>();
  let stroke: Stroke | undefined;

  const pixelOf = (event: MouseEvent): Pixel => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio];
  };

  /** The tools that mark cells must be able to mark an end too. */
  const endUnder = (at: Point): End | undefined =>
    fixedEnds(store.maze).findLast((end) => {
      const [row, column] = place(store.maze, store.maze[end]);
      const reach = Math.max(brush.tool === "thin" ? 0 : 0.5, endRadius(view) / view.side);
      return Math.max(Math.abs(at.row - row - 0.5), Math.abs(at.column - column - 0.5)) < reach;
    });

  const begin = (at: Point): Stroke => {
    const end = endUnder(at);
    if (!end) return press(store, brush, at);
    const [drag, before] = [dragEnd(store, end), store.maze];
    const marks = brush.tool !== "wall" && brush.tool !== "thin";
    return { ...drag, lift: () => marks && store.maze === before && press(store, brush, at).lift?.() };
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
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    if (stroke) {
      stroke = undefined;
      store.cancelStroke();
    } else if (pressed.size === 1 && event.button === 0) {
      store.beginStroke();
      stroke = begin(view.pointAt(...pixelOf(event)));
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), pixelOf(event)];
    const at = view.pointAt(...to);
    if (stroke && from && store.isDrawing) {
      // The browser sends one event a frame, which holds the places in between.
      for (const each of [...(event.getCoalescedEvents?.() ?? []), event])
        stroke.move?.(view.pointAt(...pixelOf(each)));
    } else if (from) {
      moveView(from, to, [...pressed].find(([id]) => id !== event.pointerId)?.[1]);
    } else {
      canvas.style.cursor = endUnder(at) ? "grab" : "";
    }
    if (from) pressed.set(event.pointerId, to);
    surface.pointAt(cellAt(store.maze, at.row, at.column));
  });

  const release = (event: PointerEvent) => {
    if (!pressed.delete(event.pointerId) || !stroke) return;
    if (event.type === "pointerup" && store.isDrawing) stroke.lift?.();
    stroke = undefined;
    store.endStroke();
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
