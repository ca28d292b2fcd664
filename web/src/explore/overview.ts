// A maze whose cells are too small for shapes, as a bitmap. It takes a few milliseconds however winding the route is.

import { type Cell, EAST, type Maze, SOUTH, WALL } from "../model/maze";
import { type Palette, pixel } from "../palette";
import { HIGHLIGHTS, type Scene, shadesOf } from "./scene";

/** The pixels on the side of a cell: a thin wall takes the last, and the route the middle one. */
const GRAIN = 3;

const canvas = document.createElement("canvas");
let image = new ImageData(1, 1);
/** The pixels without the route, of which an edit changes only a few. */
let ground = new Int32Array();
let drawn: (Scene & { colours: Palette; shades?: Uint8Array }) | undefined;

export function overview(scene: Scene, colours: Palette): HTMLCanvasElement {
  const [{ maze, route }, shades] = [scene, shadesOf(scene)];
  const [width, height] = [GRAIN * maze.columns, GRAIN * maze.rows];
  if (image.width !== width || image.height !== height) {
    [canvas.width, canvas.height, drawn] = [width, height, undefined];
    [image, ground] = [new ImageData(width, height), new Int32Array(width * height)];
  }
  const before =
    drawn?.colours === colours && drawn.shades === shades?.strengths && drawn.illustration === scene.illustration
      ? drawn
      : undefined;
  if (before?.maze === maze && before.route === route) return canvas;
  drawn = { ...scene, colours, shades: shades?.strengths };

  const isAlike = before?.maze.features === maze.features && before?.maze.rewards === maze.rewards;
  paintGround(scene, colours, isAlike ? before?.maze.cells : undefined);
  const [pixels, onRoute] = [new Int32Array(image.data.buffer), pixel(colours.route)];
  pixels.set(ground);
  let last: Cell | undefined;
  for (const cell of route?.stops ?? []) {
    const [from, { columns }] = [last ?? cell, maze];
    const [down, across] = [
      Math.floor(cell / columns) - Math.floor(from / columns),
      (cell % columns) - (from % columns),
    ];
    const [first, length] = [cornerOf(maze, from) + width + 1, GRAIN * Math.max(Math.abs(down), Math.abs(across))];
    for (let dot = 1; dot <= length; dot++) {
      const share = (GRAIN * dot) / length;
      pixels[first + width * Math.round(share * down) + Math.round(share * across)] = onRoute;
    }
    last = cell;
  }
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function cornerOf({ columns }: Maze, cell: Cell): number {
  return GRAIN * (GRAIN * columns * Math.floor(cell / columns) + (cell % columns));
}

/** Paints the cells that differ from those `before`. */
function paintGround(scene: Scene, colours: Palette, before: Uint8Array | undefined): void {
  const [{ maze }, shades] = [scene, shadesOf(scene)];
  const [wall, feature, coin] = [pixel(colours.wall), pixel(colours.mark), pixel(colours.coin)];
  const [width, shaded] = [GRAIN * maze.columns, colours[shades?.colour ?? "floor"]];
  const floors = Array.from({ length: shades ? 101 : 1 }, (_, strength) =>
    pixel(colours.floor, shaded, strength / 100),
  );
  const highlights = HIGHLIGHTS.map((it) => it && pixel(colours.floor, colours[it.colour], it.strength));
  for (let cell = 0; cell < maze.cells.length; cell++) {
    const bits = maze.cells[cell] ?? 0;
    if (bits === before?.[cell]) continue;
    const floor = maze.features?.[cell] ? feature : maze.rewards?.[cell] ? coin : floors[shades?.strengths[cell] ?? 0];
    const inside = highlights[scene.illustration?.highlights[cell] ?? 0] ?? (bits & WALL ? wall : (floor ?? 0));
    const top = cornerOf(maze, cell);
    const [middle, bottom] = [top + width, top + 2 * width];
    ground[top] = ground[top + 1] = ground[middle] = ground[middle + 1] = inside;
    ground[top + 2] = ground[middle + 2] = bits & EAST ? wall : inside;
    ground[bottom] = ground[bottom + 1] = bits & SOUTH ? wall : inside;
    ground[bottom + 2] = bits ? wall : inside;
  }
}
