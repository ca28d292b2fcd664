// A maze whose cells are too small for shapes, as a bitmap. It takes a few milliseconds however winding the route is.

import { type Cell, EAST, type Maze, SOUTH, WALL } from "../model/maze";
import { type Palette, pixel } from "../palette";
import { routeCells, type Scene, tint } from "./scene";

/** The pixels on the side of a cell: a thin wall takes the last, and the route the middle one. */
const GRAIN = 3;

const canvas = document.createElement("canvas");
let image = new ImageData(1, 1);
/** The pixels without the route, of which an edit changes only a few. */
let ground = new Int32Array();
let drawn: (Scene & { colours: Palette }) | undefined;

export function overview(scene: Scene, colours: Palette): HTMLCanvasElement {
  const { maze, route, heat } = scene;
  const [width, height] = [GRAIN * maze.columns, GRAIN * maze.rows];
  if (image.width !== width || image.height !== height) {
    [canvas.width, canvas.height, drawn] = [width, height, undefined];
    [image, ground] = [new ImageData(width, height), new Int32Array(width * height)];
  }
  const before = drawn?.colours === colours && drawn.heat === heat ? drawn : undefined;
  if (before?.maze === maze && before.route === route) return canvas;
  drawn = { ...scene, colours };

  paintGround(scene, colours, before?.maze.cells);
  const [pixels, onRoute] = [new Int32Array(image.data.buffer), pixel(colours.route)];
  pixels.set(ground);
  let last: number | undefined;
  for (const cell of routeCells(scene)) {
    const centre = cornerOf(maze, cell) + width + 1;
    const stride = (centre - (last ?? centre)) / GRAIN;
    pixels[centre] = pixels[centre - stride] = pixels[centre - 2 * stride] = onRoute;
    last = centre;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function cornerOf({ columns }: Maze, cell: Cell): number {
  return GRAIN * (GRAIN * columns * Math.floor(cell / columns) + (cell % columns));
}

/** Paints the cells that differ from those `before`. */
function paintGround({ maze, heat }: Scene, colours: Palette, before: Uint8Array | undefined): void {
  const [wall, width] = [pixel(colours.wall), GRAIN * maze.columns];
  const floors = Array.from({ length: heat ? 101 : 1 }, (_, share) => pixel(colours.floor, colours.heat, tint(share)));
  for (let cell = 0; cell < maze.cells.length; cell++) {
    const bits = maze.cells[cell] ?? 0;
    if (bits === before?.[cell]) continue;
    const inside = bits & WALL ? wall : (floors[heat?.[cell] ?? 0] ?? 0);
    const top = cornerOf(maze, cell);
    const [middle, bottom] = [top + width, top + 2 * width];
    ground[top] = ground[top + 1] = ground[middle] = ground[middle + 1] = inside;
    ground[top + 2] = ground[middle + 2] = bits & EAST ? wall : inside;
    ground[bottom] = ground[bottom + 1] = bits & SOUTH ? wall : inside;
    ground[bottom + 2] = bits ? wall : inside;
  }
}
