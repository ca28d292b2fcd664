// A maze whose cells are too small for shapes, as a bitmap. It takes a few milliseconds however winding the route is.

import { EAST, SOUTH, WALL } from "../model/maze";
import { type Palette, pixel } from "../palette";
import { routeCells, type Scene, tint } from "./scene";

/** The pixels on the side of a cell: a thin wall takes the last, and the route the middle one. */
const GRAIN = 3;

const canvas = document.createElement("canvas");
let image = new ImageData(1, 1);
let drawnFrom: unknown[] = [];

export function overview(scene: Scene, colours: Palette): HTMLCanvasElement {
  const { maze, route, heat } = scene;
  const sources = [maze, route, heat, colours];
  if (sources.every((source, index) => source === drawnFrom[index])) return canvas;
  drawnFrom = sources;

  const [width, height] = [GRAIN * maze.columns, GRAIN * maze.rows];
  if (image.width !== width || image.height !== height) {
    [canvas.width, canvas.height, image] = [width, height, new ImageData(width, height)];
  }
  const pixels = new Int32Array(image.data.buffer);
  const [wall, onRoute] = [pixel(colours.wall), pixel(colours.route)];
  const floors = Int32Array.from({ length: heat ? 101 : 1 }, (_, share) =>
    pixel(colours.floor, colours.heat, tint(share)),
  );
  for (let row = 0, cell = 0; row < maze.rows; row++) {
    for (let column = 0, corner = GRAIN * row * width; column < maze.columns; column++, cell++, corner += GRAIN) {
      const bits = maze.cells[cell] ?? 0;
      const inside = bits & WALL ? wall : (floors[heat?.[cell] ?? 0] ?? 0);
      const [east, south] = [bits & EAST ? wall : inside, bits & SOUTH ? wall : inside];
      const [middle, bottom] = [corner + width, corner + 2 * width];
      pixels[corner] = pixels[corner + 1] = pixels[middle] = pixels[middle + 1] = inside;
      pixels[corner + 2] = pixels[middle + 2] = east;
      pixels[bottom] = pixels[bottom + 1] = south;
      pixels[bottom + 2] = bits ? wall : inside;
    }
  }

  let last: number | undefined;
  for (const cell of routeCells(scene)) {
    const centre = (GRAIN * Math.floor(cell / maze.columns) + 1) * width + GRAIN * (cell % maze.columns) + 1;
    const stride = (centre - (last ?? centre)) / GRAIN;
    pixels[centre] = pixels[centre - stride] = pixels[centre - 2 * stride] = onRoute;
    last = centre;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
