// What a press and a drag do to the maze, for each tool.

import { type Stroke, sweep, trace } from "../board/strokes";
import type { Point } from "../board/viewport";
import { erased, togglingEnd, togglingNumber, togglingVia, withBits, withWalls } from "../model/edits";
import { type Cell, cellAt, has, type Maze, place, WALL } from "../model/maze";
import type { Store } from "../model/store";
import { ARROWS, FLOOR, GRIP, type Ground, groundAt, groundWith, withGround } from "../model/terrain";

export type TerrainTool = "cost" | "coin" | "arrow" | "key" | "door" | "grip" | "start" | "goal";
export type Tool = "move" | "wall" | "thin" | "via" | "number" | "erase" | TerrainTool;

/** The tool in hand, with what its fields say. */
export interface Brush {
  readonly tool: Tool;
  readonly cost: number;
  readonly reward: number;
  /** Of a key, and so small. */
  readonly letter: string;
  /** For the next numbered cell. Taking it moves on to the next. */
  takeNumber(): number;
}

/** A stroke that may begin outside the maze. */
export function press(store: Store, brush: Brush, at: Point): Stroke | undefined {
  const [{ maze }, { tool }] = [store, brush];
  const cell = cellAt(maze, at.row, at.column);
  const paint = (change: (maze: Maze, cells: Cell[]) => Maze) => {
    if (cell !== undefined) store.edit(change(maze, [cell]));
    return sweep(maze, at, (cells) => store.edit(change(store.maze, cells)));
  };
  /** A stroke that begins on the same ground takes it away. */
  const spread = (ground: Partial<Ground>, bare: Partial<Ground>) => {
    const isThere = cell !== undefined && withGround(maze, [cell], ground) === maze;
    return paint((maze, cells) => (isThere ? withGround(maze, cells, bare) : laying(maze, cells, ground)));
  };
  // Marks wait for the lift, since the finger may yet turn out to be one of a pinch.
  const mark = (change: (cell: Cell) => Maze) => (cell === undefined ? {} : { lift: () => store.edit(change(cell)) });
  switch (tool) {
    case "move":
      return undefined;
    case "wall": {
      const wall = cell === undefined || !has(maze, cell, WALL);
      return paint((maze, cells) => withWalls(maze, cells, wall));
    }
    case "erase":
      return paint(erased);
    case "thin":
      return trace(maze, at, (edges, wall) => store.edit(withBits(store.maze, edges, wall)));
    case "via":
      return mark((cell) => togglingVia(maze, cell));
    case "number":
      return mark((cell) => {
        const isNumbered = maze.rules.at.some(([other]) => other === cell);
        return togglingNumber(maze, cell, isNumbered ? 0 : brush.takeNumber());
      });
    case "start":
    case "goal":
      return mark((cell) => togglingEnd(maze, tool, cell));
    case "cost":
      return spread({ cost: brush.cost, feature: "" }, { cost: FLOOR.cost });
    case "coin":
      return spread({ reward: brush.reward, feature: "" }, { reward: FLOOR.reward });
    case "arrow":
      return layArrows(store, at);
    default:
      return spread(groundWith(maze, { key: brush.letter, door: brush.letter.toUpperCase(), grip: GRIP }[tool]), FLOOR);
  }
}

function laying(maze: Maze, cells: Cell[], ground: Partial<Ground>): Maze {
  return withGround(withWalls(maze, cells, false), cells, ground);
}

/** A drag leaves arrows that point along it. A tap turns one, and after a full turn takes it away. */
function layArrows(store: Store, at: Point): Stroke {
  const first = cellAt(store.maze, at.row, at.column);
  let [last, hasMoved] = [first, false];
  const lay = (cell: Cell, arrow = "") => store.edit(laying(store.maze, [cell], groundWith(store.maze, arrow)));
  const stroke = sweep(store.maze, at, (cells) => {
    for (const cell of cells) {
      const [[row, column], [lastRow, lastColumn]] = [place(store.maze, cell), place(store.maze, last ?? cell)];
      const way = Object.entries(ARROWS).find(
        ([, [down, across]]) => down === row - lastRow && across === column - lastColumn,
      );
      if (way && last !== undefined) lay(last, way[0]);
      [last, hasMoved] = [cell, true];
    }
  });
  const turns = Object.keys(ARROWS);
  const turn = (cell: Cell) => lay(cell, turns[turns.indexOf(groundAt(store.maze, cell).feature) + 1]);
  return { ...stroke, lift: () => first !== undefined && !hasMoved && turn(first) };
}
