// Draws a scene. Every mark has a shape or a letter of its own, so that colour alone says nothing.

import { type Cell, EAST, fixedEnds, has, place, rulesInForce, SOUTH, startNumber, WALL } from "../model/maze";
import { palette } from "../palette";
import { overview } from "./overview";
import { routeCells, type Scene, tint } from "./scene";
import type { Viewport } from "./viewport";

/** The least sides of a cell, in CSS pixels, for shapes and for text. */
const SHAPES_FROM = 10;
const TEXT_FROM = 20;

/** In the overview, a route of up to this many cells would be lost among the walls, so it gets a line too. */
const SHORT_ROUTE = 3000;

/** An end stays large enough to find and to drag, however small the cells. */
export function endRadius(view: Viewport): number {
  return Math.max(0.36 * view.side, 8 * devicePixelRatio);
}

export function paint(context: CanvasRenderingContext2D, scene: Scene, view: Viewport): void {
  new Painter(context, scene, view).paint();
}

class Painter {
  readonly #colours = palette();
  readonly #hair = Math.max(1, Math.round(devicePixelRatio));
  readonly #hasText: boolean;
  /** Among numbered cells, the solution is the number of every cell. */
  readonly #numbersRoute: boolean;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly scene: Scene,
    private readonly view: Viewport,
  ) {
    this.#hasText = view.side >= TEXT_FROM * devicePixelRatio;
    this.#numbersRoute = this.#hasText && rulesInForce(scene.maze).at.length > 0;
  }

  paint(): void {
    const { context, scene, view } = this;
    const [width, height] = [scene.maze.columns * view.side, scene.maze.rows * view.side];
    const route = routeCells(scene);
    context.translate(view.left, view.top);
    [context.textAlign, context.textBaseline, context.lineCap, context.lineJoin] = [
      "center",
      "middle",
      "round",
      "round",
    ];
    if (view.side < SHAPES_FROM * devicePixelRatio) {
      context.imageSmoothingEnabled = view.side < 6;
      context.drawImage(overview(scene, this.#colours), 0, 0, width, height);
      if (route.length <= SHORT_ROUTE) this.#route(route);
    } else {
      this.#cells();
      this.#route(route);
    }
    [context.strokeStyle, context.lineWidth] = [this.#colours.wall, 2 * this.#hair];
    context.strokeRect(-this.#hair, -this.#hair, width + 2 * this.#hair, height + 2 * this.#hair);
    if (this.#hasText) this.#coordinates();
    this.#ends(route);
    this.#marks();
    if (scene.cursor !== undefined) this.#cursor(scene.cursor);
  }

  /** The first row and column on the canvas, and those after the last. */
  #window(): [top: number, left: number, bottom: number, right: number] {
    const { view, scene } = this;
    const [first, last] = [view.pointAt(0, 0), view.pointAt(view.width, view.height)];
    return [
      Math.max(0, Math.floor(first.row)),
      Math.max(0, Math.floor(first.column)),
      Math.min(scene.maze.rows, Math.ceil(last.row)),
      Math.min(scene.maze.columns, Math.ceil(last.column)),
    ];
  }

  #centre(cell: Cell): [x: number, y: number] {
    const [row, column] = place(this.scene.maze, cell);
    return [(column + 0.5) * this.view.side, (row + 0.5) * this.view.side];
  }

  #isInView(cell: Cell): boolean {
    const [[x, y], { left, top, width, height, side }] = [this.#centre(cell), this.view];
    const reach = Math.max(side, endRadius(this.view));
    return x + left > -reach && x + left < width + reach && y + top > -reach && y + top < height + reach;
  }

  #cells(): void {
    const { context, scene } = this;
    const [{ maze, heat }, { side }, colours] = [scene, this.view, this.#colours];
    const [top, left, bottom, right] = this.#window();
    const each = (draw: (cell: Cell, x: number, y: number) => void) => {
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) draw(row * maze.columns + column, column * side, row * side);
      }
    };
    const [width, height] = [(right - left) * side, (bottom - top) * side];
    context.fillStyle = colours.floor;
    context.fillRect(left * side, top * side, width, height);
    if (heat) {
      context.fillStyle = colours.heat;
      each((cell, x, y) => {
        context.globalAlpha = tint(heat[cell] ?? 0);
        context.fillRect(x, y, side, side);
      });
      context.globalAlpha = 1;
    }
    context.fillStyle = colours.grid;
    for (let row = top; row < bottom; row++) context.fillRect(left * side, row * side, width, this.#hair);
    for (let column = left; column < right; column++) context.fillRect(column * side, top * side, this.#hair, height);

    const half = Math.max(1, Math.round(side / 18));
    context.fillStyle = colours.wall;
    each((cell, x, y) => {
      if (has(maze, cell, WALL)) context.fillRect(x, y, side, side);
      if (has(maze, cell, EAST)) context.fillRect(x + side - half, y - half, 2 * half, side + 2 * half);
      if (has(maze, cell, SOUTH)) context.fillRect(x - half, y + side - half, side + 2 * half, 2 * half);
    });
    if (heat && this.#hasText) {
      each((cell) => {
        if (heat[cell]) this.#write(String(heat[cell]), ...this.#centre(cell), colours.text, 0.36 * side, 400);
      });
    }
  }

  #route(cells: Int32Array): void {
    const { context, scene, view } = this;
    context.beginPath();
    let isDown = false;
    for (const cell of cells) {
      const isInView = this.#isInView(cell);
      if (isInView) context[isDown ? "lineTo" : "moveTo"](...this.#centre(cell));
      isDown = isInView;
    }
    [context.strokeStyle, context.lineWidth] = [
      this.#colours.route,
      Math.max(view.side / 7, 2.5 * devicePixelRatio, Math.min(view.side / 3.5, 4 * devicePixelRatio)),
    ];
    if (this.#numbersRoute) context.lineWidth /= 2;
    context.stroke();
    if (!this.#numbersRoute) return;
    cells.forEach((cell, steps) => {
      if (!this.#isInView(cell)) return;
      this.#badge(cell, 0.3 * view.side, "disc", this.#colours.floor, this.#colours.floor);
      this.#write(
        String(steps + startNumber(scene.maze)),
        ...this.#centre(cell),
        this.#colours.route,
        0.36 * view.side,
        500,
      );
    });
  }

  #coordinates(): void {
    const [top, left, bottom, right] = this.#window();
    const [{ side }, size] = [this.view, 11 * devicePixelRatio];
    const label = (index: number, x: number, y: number) =>
      this.#write(String(index), x, y, this.#colours.faint, size, 400);
    for (let row = top; row < bottom; row++) label(row, -1.15 * size, (row + 0.5) * side);
    for (let column = left; column < right; column++) label(column, (column + 0.5) * side, -size);
  }

  /** A fixed end is solid. Where the route chose the end, it is an outline. */
  #ends(route: Int32Array): void {
    const [{ maze }, colours, radius] = [this.scene, this.#colours, endRadius(this.view)];
    const fixed = fixedEnds(maze);
    const chosen = maze.rules.loop || this.#numbersRoute ? {} : { start: route[0], goal: route.at(-1) };
    const [start, goal] = (["start", "goal"] as const).map((end) => (fixed.includes(end) ? maze[end] : chosen[end]));
    const draw = (cell: Cell, letters: string, shape: Shape, colour: string, isFixed: boolean) => {
      const [fill, ink] = isFixed ? [colour, colours.floor] : [colours.floor, colour];
      this.#badge(cell, radius, shape, fill, colour);
      this.#write(letters, ...this.#centre(cell), ink, 1.15 * radius, 700);
    };
    if (goal !== undefined) draw(goal, "D", "square", colours.goal, fixed.includes("goal"));
    if (start !== undefined) draw(start, start === goal ? "SD" : "S", "disc", colours.start, fixed.includes("start"));
  }

  #marks(): void {
    const [{ maze }, colours, { side }] = [this.scene, this.#colours, this.view];
    const { via, inOrder, at } = rulesInForce(maze);
    const taken = new Set(fixedEnds(maze).map((end) => maze[end]));
    const mark = (cell: Cell, shape: Shape, label: string, fill: string, ink: string) => {
      if (!this.#isInView(cell)) return;
      // A second mark on a cell moves into a corner.
      const [scale, shift] = taken.has(cell) ? [0.6, 0.28 * side * (shape === "diamond" ? 1 : -1)] : [1, 0];
      const radius = Math.max(scale * (label ? 0.34 : 0.22) * side, 3 * devicePixelRatio);
      taken.add(cell);
      this.context.translate(shift, -Math.abs(shift));
      this.#badge(cell, radius, shape, fill, colours.mark);
      if (side >= SHAPES_FROM * devicePixelRatio) this.#write(label, ...this.#centre(cell), ink, 1.1 * radius, 700);
      this.context.translate(-shift, Math.abs(shift));
    };
    for (const [cell, steps] of at)
      mark(cell, "square", String(steps + startNumber(maze)), colours.floor, colours.text);
    for (const [index, cell] of via.entries()) {
      mark(cell, "diamond", inOrder ? String(index + 1) : "", colours.mark, colours.floor);
    }
  }

  #cursor(cell: Cell): void {
    const [{ context }, [x, y]] = [this, this.#centre(cell)];
    const half = Math.max(this.view.side / 2, 4 * devicePixelRatio);
    for (const [colour, hairs] of [
      [this.#colours.floor, 6],
      [this.#colours.route, 3],
    ] as const) {
      [context.strokeStyle, context.lineWidth] = [colour, hairs * this.#hair];
      context.strokeRect(x - half, y - half, 2 * half, 2 * half);
    }
  }

  #badge(cell: Cell, radius: number, shape: Shape, fill: string, outline: string): void {
    const { context } = this;
    const half = shape === "disc" ? radius : 0.92 * radius;
    context.save();
    context.translate(...this.#centre(cell));
    if (shape === "diamond") context.rotate(Math.PI / 4);
    context.beginPath();
    context.roundRect(-half, -half, 2 * half, 2 * half, shape === "disc" ? half : half / 3.5);
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [fill, outline, Math.max(this.#hair, radius / 9)];
    context.fill();
    context.stroke();
    context.restore();
  }

  #write(text: string, x: number, y: number, colour: string, size: number, weight: number): void {
    this.context.font = `${weight} ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + 0.06 * size, 1.7 * size);
  }
}

type Shape = "disc" | "square" | "diamond";
