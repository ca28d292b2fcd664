// Drawing on a grid, in the shapes that mazes and puzzles have alike.

import { freshContext } from "../dom";
import { type Cell, EAST, type Grid, has, place, SOUTH, WALL } from "../model/maze";
import { palette } from "../palette";
import type { Viewport } from "./viewport";

/** The least sides of a cell, in CSS pixels, for shapes and for text. */
const SHAPES_FROM = 10;
const TEXT_FROM = 20;

export type Shape = "disc" | "square" | "diamond";
export type Pixel = [x: number, y: number];

/** An end stays large enough to find and to drag, however small the cells. */
export function endRadius(view: Viewport): number {
  return Math.max(0.36 * view.side, 8 * devicePixelRatio);
}

export class Pen {
  readonly colours = palette();
  readonly hair = Math.max(1, Math.round(devicePixelRatio));
  readonly context: CanvasRenderingContext2D;
  readonly side: number;
  readonly hasShapes: boolean;
  readonly hasText: boolean;

  /** Clears the canvas, gives it that size in CSS pixels, and fits the view to it. */
  constructor(
    canvas: HTMLCanvasElement,
    [width, height]: Pixel,
    readonly grid: Grid,
    readonly view: Viewport,
  ) {
    const context = freshContext(canvas, width, height);
    view.frame(grid, canvas.width, canvas.height);
    context.translate(view.left, view.top);
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    [this.context, this.side] = [context, view.side];
    this.hasShapes = view.side >= SHAPES_FROM * devicePixelRatio;
    this.hasText = view.side >= TEXT_FROM * devicePixelRatio;
  }

  centre(cell: Cell): Pixel {
    const [row, column] = place(this.grid, cell);
    return [(column + 0.5) * this.side, (row + 0.5) * this.side];
  }

  isInView(cell: Cell): boolean {
    const [[x, y], { left, top, width, height }] = [this.centre(cell), this.view];
    const reach = Math.max(2 * this.side, endRadius(this.view));
    return x + left > -reach && x + left < width + reach && y + top > -reach && y + top < height + reach;
  }

  /** Calls `draw` for each cell on the canvas. */
  each(draw: (cell: Cell) => void): void {
    const [top, left, bottom, right] = this.#window();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) draw(row * this.grid.columns + column);
    }
  }

  floor(colour = this.colours.floor): void {
    const [[top, left, bottom, right], { side }] = [this.#window(), this];
    this.context.fillStyle = colour;
    this.context.fillRect(left * side, top * side, (right - left) * side, (bottom - top) * side);
  }

  shade(cell: Cell, colour: string, strength = 1): void {
    const [[x, y], { context, side }] = [this.centre(cell), this];
    [context.fillStyle, context.globalAlpha] = [colour, strength];
    context.fillRect(x - side / 2, y - side / 2, side, side);
    context.globalAlpha = 1;
  }

  /** The grid's lines, and walls of both kinds. */
  walls(): void {
    const [[top, left, bottom, right], { context, grid, side, hair }] = [this.#window(), this];
    context.fillStyle = this.colours.grid;
    for (let row = top; row < bottom; row++) context.fillRect(left * side, row * side, (right - left) * side, hair);
    for (let at = left; at < right; at++) context.fillRect(at * side, top * side, hair, (bottom - top) * side);
    const half = Math.max(1, Math.round(side / 18));
    context.fillStyle = this.colours.wall;
    this.each((cell) => {
      if (!grid.cells[cell]) return;
      const [x, y] = [(cell % grid.columns) * side, Math.floor(cell / grid.columns) * side];
      if (has(grid, cell, WALL)) context.fillRect(x, y, side, side);
      if (has(grid, cell, EAST)) context.fillRect(x + side - half, y - half, 2 * half, side + 2 * half);
      if (has(grid, cell, SOUTH)) context.fillRect(x - half, y + side - half, side + 2 * half, 2 * half);
    });
  }

  /** The outer wall, with the numbers of the rows and columns. */
  frame(): void {
    const [[top, left, bottom, right], { context, grid, side, hair }] = [this.#window(), this];
    [context.strokeStyle, context.lineWidth] = [this.colours.wall, 2 * hair];
    context.strokeRect(-hair, -hair, grid.columns * side + 2 * hair, grid.rows * side + 2 * hair);
    if (!this.hasText) return;
    const size = 11 * devicePixelRatio;
    const label = (index: number, at: Pixel) => this.write(String(index), at, this.colours.faint, size, 400);
    for (let row = top; row < bottom; row++) label(row, [-1.15 * size, (row + 0.5) * side]);
    for (let column = left; column < right; column++) label(column, [(column + 0.5) * side, -size]);
  }

  /** A line through those points, which is broken wherever one is missing. */
  line(points: readonly (Pixel | undefined)[], colour: string, width: number): void {
    const { context } = this;
    context.beginPath();
    for (const [index, point] of points.entries())
      if (point) context[points[index - 1] ? "lineTo" : "moveTo"](...point);
    [context.strokeStyle, context.lineWidth] = [colour, width];
    context.stroke();
  }

  /** A line through points that are given in sides of a cell from its centre. */
  figure(cell: Cell, points: readonly Pixel[], colour: string, width: number): void {
    const [[x, y], { side }] = [this.centre(cell), this];
    this.line(
      points.map(([across, down]) => [x + across * side, y + down * side]),
      colour,
      width * side,
    );
  }

  outline(cell: Cell, colour: string, hairs: number): void {
    const [{ context }, [x, y]] = [this, this.centre(cell)];
    const half = Math.max(this.side / 2 - this.hair, 4 * devicePixelRatio);
    [context.strokeStyle, context.lineWidth] = [colour, hairs * this.hair];
    context.strokeRect(x - half, y - half, 2 * half, 2 * half);
  }

  badge(at: Pixel, radius: number, shape: Shape, fill: string, outline = fill): void {
    const { context } = this;
    const half = shape === "disc" ? radius : 0.92 * radius;
    context.save();
    context.translate(...at);
    if (shape === "diamond") context.rotate(Math.PI / 4);
    context.beginPath();
    context.roundRect(-half, -half, 2 * half, 2 * half, shape === "disc" ? half : half / 3.5);
    [context.fillStyle, context.strokeStyle, context.lineWidth] = [fill, outline, Math.max(this.hair, radius / 9)];
    context.fill();
    context.stroke();
    context.restore();
  }

  write(text: string, [x, y]: Pixel, colour: string, size: number, weight: number, room = 1.7 * size): void {
    this.context.font = `${weight} ${size}px system-ui, sans-serif`;
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + 0.06 * size, room);
  }

  /** The first row and column on the canvas, and those after the last. */
  #window(): [top: number, left: number, bottom: number, right: number] {
    const { view, grid } = this;
    const [first, last] = [view.pointAt(0, 0), view.pointAt(view.width, view.height)];
    return [
      Math.max(0, Math.floor(first.row)),
      Math.max(0, Math.floor(first.column)),
      Math.min(grid.rows, Math.ceil(last.row)),
      Math.min(grid.columns, Math.ceil(last.column)),
    ];
  }
}
