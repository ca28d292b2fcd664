// Draws a scene. Every mark has a shape or a letter of its own, so that colour alone says nothing.

import type { Picture } from "../board/board";
import { endRadius, type Pen, type Pixel, type Shape } from "../board/pen";
import { type Cell, fixedCells, fixedEnds, has, startNumber, WALL } from "../model/maze";
import { allowsRevisits, inForce } from "../model/rules";
import { ARROWS, featureKind, groundAt, KEY_LETTERS } from "../model/terrain";
import { darkScheme, hue } from "../palette";
import { overview } from "./overview";
import { describe, HIGHLIGHTS, type Scene, shadesOf } from "./scene";

/** In the overview, a route of up to this many cells would be lost among the walls, so it gets a line too. */
const SHORT_ROUTE = 3000;

/** A coin is yellow by day and by night. */
const ON_COIN = "#1b2230";

export function pictureOf(scene: Scene): Picture {
  const { maze } = scene;
  return {
    grid: maze,
    name: `The maze, of ${maze.rows} rows and ${maze.columns} columns`,
    paint: (pen) => new Painter(pen, scene).paint(),
    describe: (cell) => describe(scene, cell),
  };
}

class Painter {
  readonly #stops: Uint32Array;
  /** Among numbered cells, the solution is the number of every cell. */
  readonly #numbersRoute: boolean;

  constructor(
    private readonly pen: Pen,
    private readonly scene: Scene,
  ) {
    this.#stops = scene.route?.stops ?? new Uint32Array();
    this.#numbersRoute = pen.hasText && inForce(scene.maze).at.length > 0 && !allowsRevisits(scene.maze);
  }

  paint(): void {
    const { pen, scene } = this;
    if (pen.hasShapes) {
      this.#ground();
      this.#route();
      if (scene.maze.features || scene.maze.rewards) pen.each((cell) => this.#thing(cell));
    } else {
      pen.context.imageSmoothingEnabled = pen.side < 6;
      const [width, height] = [scene.maze.columns * pen.side, scene.maze.rows * pen.side];
      pen.context.drawImage(overview(scene, pen.colours), 0, 0, width, height);
      if (this.#stops.length <= SHORT_ROUTE) this.#route();
    }
    pen.frame();
    this.#ends();
    this.#marks();
  }

  /** All that a route is drawn over. */
  #ground(): void {
    const [{ pen }, { maze, heat, distances }, shades] = [this, this.scene, shadesOf(this.scene)];
    const [{ colours, side }, isIce] = [pen, maze.rules.moves === "slide"];
    pen.floor(isIce ? colours.ice : colours.floor);
    if (shades) pen.each((cell) => pen.shade(cell, colours[shades.colour], (shades.strengths[cell] ?? 0) / 100));
    if (maze.features) pen.each((cell) => this.#flat(cell, isIce));
    pen.walls();
    if (this.scene.illustration) pen.each((cell) => this.#highlight(cell));
    if (!pen.hasText || !shades) return;
    pen.each((cell) => {
      const [[x, y], { cost }, value] = [pen.centre(cell), groundAt(maze, cell), (heat ?? distances)?.[cell]];
      if (has(maze, cell, WALL)) return;
      if (value && value < Infinity) pen.write(brief(value), [x, y], colours.text, 0.36 * side, 400, 0.85 * side);
      // In a corner, where no route hides it.
      if (cost !== 1) pen.write(brief(cost), [x + 0.29 * side, y + 0.31 * side], colours.text, 0.25 * side, 400);
    });
  }

  #highlight(cell: Cell): void {
    const [{ pen }, highlight] = [this, HIGHLIGHTS[this.scene.illustration?.highlights[cell] ?? 0]];
    if (!highlight) return;
    const { colour, strength } = highlight;
    // By night the ink is white, and so is a filled disc.
    const sign = (darkScheme.matches && { "○": "●", "●": "○" }[highlight.sign as "○" | "●"]) || highlight.sign;
    pen.shade(cell, pen.colours[colour], strength);
    const ink = has(this.scene.maze, cell, WALL) ? pen.colours.floor : pen.colours.text;
    if (pen.hasText) pen.write(sign, pen.centre(cell), ink, 0.4 * pen.side, 400);
  }

  #flat(cell: Cell, isIce: boolean): void {
    const [{ pen }, { feature }] = [this, groundAt(this.scene.maze, cell)];
    if (featureKind(feature) === "arrow") {
      const [down, across] = ARROWS[feature as keyof typeof ARROWS];
      const turned = (ahead: number, aside: number): Pixel => [
        ahead * across - aside * down,
        ahead * down + aside * across,
      ];
      pen.figure(cell, [turned(-0.14, -0.3), turned(0.18, 0), turned(-0.14, 0.3)], pen.colours.faint, 0.09);
    } else if (featureKind(feature) === "grip") {
      const [x, y] = pen.centre(cell);
      if (isIce) pen.shade(cell, pen.colours.mud, 0.45);
      for (const down of [-0.3, 0.3]) {
        for (const across of [-0.3, 0.3]) {
          const stud: Pixel = [x + across * pen.side, y + down * pen.side];
          pen.badge(stud, 0.05 * pen.side, "disc", isIce ? pen.colours.text : pen.colours.grid);
        }
      }
    }
  }

  /** A key, a door or a coin, which lie over the route. */
  #thing(cell: Cell): void {
    const [{ pen }, { feature, reward }] = [this, groundAt(this.scene.maze, cell)];
    const [{ side, colours }, [x, y], kind] = [pen, pen.centre(cell), featureKind(feature)];
    const colour = hue(3 + KEY_LETTERS.indexOf(feature.toLowerCase()));
    if (kind === "door") {
      pen.badge([x, y], 0.44 * side, "square", colours.floor, colour);
      pen.badge([x, y], 0.32 * side, "square", colours.floor, colour);
      pen.write(feature, [x, y], colour, 0.42 * side, 700);
    } else if (kind === "key") {
      const blade: Pixel[] = [
        [0, 0],
        [0.25, 0],
        [0.25, 0.13],
        [0.25, 0],
        [0.39, 0],
        [0.39, 0.17],
      ];
      pen.figure(cell, blade, colours.floor, 0.17);
      pen.figure(cell, blade, colour, 0.09);
      pen.badge([x - 0.15 * side, y], 0.25 * side, "disc", colour, colours.floor);
      pen.write(feature, [x - 0.15 * side, y - 0.02 * side], colours.floor, 0.34 * side, 700);
    } else if (reward > 0) {
      pen.badge([x, y], 0.27 * side, "disc", colours.coin, ON_COIN);
      if (pen.hasText) pen.write(brief(reward), [x, y], ON_COIN, 0.28 * side, 700);
    }
  }

  #route(): void {
    const [{ pen }, { maze }, stops] = [this, this.scene, this.#stops];
    const { side, colours } = pen;
    const width = Math.max(side / 7, 2.5 * devicePixelRatio, Math.min(side / 3.5, 4 * devicePixelRatio));
    if (!allowsRevisits(maze)) {
      const points = Array.from(stops, (cell) => (pen.isInView(cell) ? pen.centre(cell) : undefined));
      pen.line(points, colours.route, this.#numbersRoute ? width / 2 : width);
    } else {
      pen.line(
        keepingRight(
          Array.from(stops, (cell) => pen.centre(cell)),
          0.12 * side,
        ),
        colours.route,
        0.6 * width,
      );
    }
    if (!this.#numbersRoute) return;
    stops.forEach((cell, steps) => {
      if (!pen.isInView(cell)) return;
      pen.badge(pen.centre(cell), 0.3 * side, "disc", colours.floor);
      pen.write(String(steps + startNumber(maze)), pen.centre(cell), colours.route, 0.36 * side, 500);
    });
  }

  /** A fixed end is solid. Where the route chose the end, it is an outline. */
  #ends(): void {
    const [{ pen }, { maze }] = [this, this.scene];
    const [{ colours }, radius, fixed] = [pen, endRadius(pen.view), fixedEnds(maze)];
    const chosen = maze.rules.loop || this.#numbersRoute ? {} : { start: this.#stops[0], goal: this.#stops.at(-1) };
    const [starts = [], goals = []] = (["start", "goal"] as const).map((end) =>
      fixed.includes(end) ? maze.ends[end] : [chosen[end] ?? []].flat(),
    );
    const draw = (cell: Cell, letters: string, shape: Shape, colour: string, isFixed: boolean) => {
      const [fill, ink] = isFixed ? [colour, colours.floor] : [colours.floor, colour];
      pen.badge(pen.centre(cell), radius, shape, fill, colour);
      pen.write(letters, pen.centre(cell), ink, 1.15 * radius, 700);
    };
    for (const cell of goals) draw(cell, "D", "square", colours.goal, fixed.includes("goal"));
    for (const cell of starts) {
      draw(cell, goals.includes(cell) ? "SD" : "S", "disc", colours.start, fixed.includes("start"));
    }
  }

  #marks(): void {
    const [{ pen }, { maze }] = [this, this.scene];
    const [{ colours, side }, { via, inOrder }, taken] = [pen, inForce(maze), new Set(fixedCells(maze))];
    const mark = (cell: Cell, shape: Shape, label: string, fill: string, ink: string, isAside = false) => {
      if (!pen.isInView(cell)) return;
      // A second mark on a cell moves into a corner, and so does one that is set aside, which is struck out.
      const [scale, shift] = taken.has(cell) || isAside ? [0.6, 0.28 * side * (shape === "diamond" ? 1 : -1)] : [1, 0];
      const radius = Math.max(scale * (label ? 0.34 : 0.22) * side, 3 * devicePixelRatio);
      const [x, y] = [pen.centre(cell)[0] + shift, pen.centre(cell)[1] - Math.abs(shift)];
      taken.add(cell);
      pen.badge([x, y], radius, shape, fill, isAside ? ink : colours.mark);
      if (pen.hasShapes) pen.write(label, [x, y], ink, 1.1 * radius, 700);
      if (isAside)
        pen.line(
          [
            [x - radius, y + radius],
            [x + radius, y - radius],
          ],
          ink,
          pen.hair,
        );
    };
    const { at, loop } = maze.rules;
    for (const cell of this.scene.idleGoals ?? []) mark(cell, "square", "D", colours.floor, colours.faint, true);
    for (const [cell, number] of at)
      mark(cell, "square", String(number), colours.floor, loop ? colours.faint : colours.text, loop);
    for (const [index, cell] of via.entries()) {
      mark(cell, "diamond", inOrder ? String(index + 1) : "", colours.mark, colours.floor);
    }
  }
}

/** Each move is shifted to its right, so that the way there and the way back lie side by side. */
function keepingRight(points: Pixel[], by: number): Pixel[] {
  return points.slice(1).flatMap(([x, y], index): Pixel[] => {
    const [fromX, fromY] = points[index] ?? [x, y];
    const scale = by / (Math.hypot(x - fromX, y - fromY) || 1);
    const [ahead, down] = [(x - fromX) * scale, (y - fromY) * scale];
    return [
      [fromX + ahead - down, fromY + down + ahead],
      [x - ahead - down, y - down + ahead],
    ];
  });
}

/** In a few characters. */
function brief(number: number): string {
  return number >= 1e6 ? number.toExponential(0) : String(number >= 100 ? Math.round(number) : +number.toPrecision(3));
}
