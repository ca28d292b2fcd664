// A small picture of a maze or a puzzle.

import { make } from "../dom";
import type { Picture } from "./board";
import { Pen } from "./pen";
import { Viewport } from "./viewport";

/** The size is in CSS pixels. */
export function preview(picture: Picture, width: number, height: number): HTMLCanvasElement {
  const canvas = make("canvas", "");
  picture.paint(new Pen(canvas, [width, height], picture.grid, new Viewport()));
  return canvas;
}
