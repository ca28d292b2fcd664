// A puzzle as it is printed: its kind, its walls and its clues. It becomes a maze with rules for the engine.

import { messageOf } from "../words";
import { cannotBe, Fields, fail, written } from "./fields";
import { type Cell, emptyMaze, type Grid, type Maze, NO_RULES, openCells, position, type Rules } from "./maze";
import { allowsRevisits, forEngine, inForce, isPlain } from "./rules";
import { hasFeature } from "./terrain";

/** The most rows and columns, which is what the engine reasons about. */
export const MAX_PUZZLE_SIDE = 50;

/** `line` is one line from a start, `pairs` a line for each two equal clues, and `numbers` a number in every cell. */
export const PUZZLE_KINDS = {
  zip: { title: "Zip", form: "line" },
  fill: { title: "Fill", form: "line" },
  numbrix: { title: "Numbrix", form: "numbers" },
  hidato: { title: "Hidato", form: "numbers" },
  flow: { title: "Flow", form: "pairs" },
  numberlink: { title: "Numberlink", form: "pairs" },
  exact: { title: "Exact steps", form: "line" },
} as const;

export type PuzzleKind = keyof typeof PUZZLE_KINDS;

export interface Puzzle extends Grid {
  readonly kind: PuzzleKind;
  /** For each cell a number, a label, `S` or `D`; or nothing. */
  readonly clues: readonly string[];
  /** What the kind `exact` asks for. */
  readonly steps: number;
}

/** A maze as the engine takes and gives it, with the T that it asks for or the pairs to join among its walls. */
export interface Subject {
  maze: Maze;
  steps?: number;
  pairs?: { labelled: [label: string, Cell, Cell][]; isFlow: boolean };
}

export function formOf({ kind }: Puzzle): "line" | "numbers" | "pairs" {
  return PUZZLE_KINDS[kind].form;
}

export function puzzleOn({ rows, columns, cells }: Grid, kind: PuzzleKind, given: (readonly [Cell, string])[]): Puzzle {
  if (Math.max(rows, columns) > MAX_PUZZLE_SIDE) fail(`a puzzle here has at most ${MAX_PUZZLE_SIDE} rows and columns`);
  const clues = new Array<string>(cells.length).fill("");
  for (const [cell, clue] of given) clues[cell] = clue;
  return { rows, columns, cells, kind, clues, steps: 0 };
}

/** Row by row. */
export function cluesOf({ clues }: Puzzle): [Cell, string][] {
  return [...clues.entries()].filter(([, clue]) => clue !== "");
}

/** The cells on which lines end. The first of a single line is its start. */
export function terminals(puzzle: Puzzle): Cell[] {
  const { kind, clues } = puzzle;
  if (formOf(puzzle) !== "line") return cluesOf(puzzle).map(([cell]) => cell);
  const names = kind === "zip" ? ["1", String(cluesOf(puzzle).length)] : ["S", "D"];
  return names.map((name) => clues.indexOf(name)).filter((cell) => cell >= 0);
}

export function taskOf(puzzle: Puzzle): string {
  const [cells, last] = [openCells(puzzle), cluesOf(puzzle).length];
  return {
    zip: `Draw one line through every cell, from 1 through the numbers in order to ${last}. Cross no wall.`,
    fill: "Start on S, and draw one line through every open cell. It may end anywhere.",
    numbrix: `Fill in 1 to ${cells}, so that each number is above, below, left or right of the next.`,
    hidato: `Fill in 1 to ${cells}, so that each number touches the next, at a side or a corner.`,
    flow: "Join each two equal labels by a line. Lines do not cross, and no cell stays empty.",
    numberlink: "Join each two equal labels by a line. Lines do not cross, and cells may stay empty.",
    exact: `Go from S to D in exactly ${puzzle.steps} steps, and enter no cell twice.`,
  }[puzzle.kind];
}

/** Throws an error that says what is wrong with the clues, if they are none of this kind. */
export function subjectOf(puzzle: Puzzle): Subject {
  const { rows, columns, cells, kind } = puzzle;
  const byClue = new Map<string, Cell[]>();
  for (const [cell, clue] of cluesOf(puzzle)) byClue.set(clue, [...(byClue.get(clue) ?? []), cell]);
  const times = formOf(puzzle) === "pairs" ? 2 : 1;
  for (const [clue, at] of byClue) {
    const where = at.map((cell) => position(puzzle, cell)).join(" and ");
    if (at.length !== times) fail(`${clue} must stand ${times === 1 ? "once" : "twice"}, but is in ${where}`);
    if (!clueShape(kind).test(clue)) fail(`${clue}, in ${where}, is no clue of this kind of puzzle`);
  }
  const only = (clue: string) => byClue.get(clue)?.[0] ?? fail(`there is no ${clue}`);
  const mazeWith = (start: Cell, goal: Cell, rules: Partial<Rules>): Maze => ({
    ...emptyMaze(rows, columns),
    cells,
    ends: { start: [start], goal: [goal] },
    rules: { ...NO_RULES, ...rules },
  });
  if (kind === "exact") return { maze: mazeWith(only("S"), only("D"), {}), steps: puzzle.steps };
  if (kind === "fill") return { maze: mazeWith(only("S"), only("S"), { allCells: true, freeGoal: true }) };
  const [any] = cluesOf(puzzle)[0] ?? fail("there is no clue yet");
  if (kind === "zip") {
    const via = Array.from({ length: Math.max(2, byClue.size) }, (_, index) => only(String(index + 1)));
    return { maze: mazeWith(only("1"), only(String(via.length)), { allCells: true, via, inOrder: true }) };
  }
  if (formOf(puzzle) === "pairs") {
    const labelled = [...byClue].map(([label, [a = 0, b = 0]]): [string, Cell, Cell] => [label, a, b]);
    return { maze: mazeWith(any, any, {}), pairs: { labelled, isFlow: kind === "flow" } };
  }
  const at = [...byClue.keys()].map((clue) => [only(clue), Number(clue) - 1] as const).sort((a, b) => a[1] - b[1]);
  const [highest = 0, most] = [at.at(-1)?.[1], openCells(puzzle)];
  if (highest >= most) fail(`${highest + 1} is more than the ${most} cells`);
  const moves = kind === "hidato" ? "king" : NO_RULES.moves;
  return { maze: mazeWith(any, any, { allCells: true, freeStart: true, freeGoal: true, at, moves }) };
}

/** What is wrong with the clues, if anything. */
export function faultOf(puzzle: Puzzle): string | undefined {
  try {
    subjectOf(puzzle);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The puzzle that says just what the subject does, if there is one. */
export function puzzleOf({ maze, steps, pairs }: Subject): Puzzle | undefined {
  if (pairs) {
    const clues = pairs.labelled.flatMap(([label, ...cells]) => cells.map((cell) => [cell, label] as const));
    return puzzleOn(maze, pairs.isFlow ? "flow" : "numberlink", clues);
  }
  const { rules, ends } = maze;
  const [[start = 0], [goal = 0]] = [ends.start, ends.goal];
  const hasMore = allowsRevisits(maze) || hasFeature(maze, "arrow") || ends.start.length + ends.goal.length > 2;
  if (hasMore || rules.loop || rules.edgeGoal || rules.maxSteps !== undefined || rules.cornerWalls !== undefined)
    return undefined;
  if (Math.max(maze.rows, maze.columns) > MAX_PUZZLE_SIDE) return undefined;
  const made = (kind: PuzzleKind, clues: (readonly [Cell, string])[]) =>
    new Set(clues.map(([cell]) => cell)).size === clues.length ? puzzleOn(maze, kind, clues) : undefined;
  if (isPlain(maze)) {
    const puzzle = made("exact", [
      [start, "S"],
      [goal, "D"],
    ]);
    return puzzle && steps !== undefined ? { ...puzzle, steps } : undefined;
  }
  if (!rules.allCells) return undefined;
  if (rules.freeStart && rules.freeGoal && rules.via.length === 0 && rules.at.length > 0) {
    const kind = ({ UDLR: "numbrix", king: "hidato" } as const)[rules.moves as "UDLR" | "king"];
    return (
      kind &&
      made(
        kind,
        rules.at.map(([cell, steps]) => [cell, String(steps + 1)]),
      )
    );
  }
  if (rules.moves !== NO_RULES.moves || rules.freeStart || rules.at.length > 0) return undefined;
  if (rules.freeGoal) return rules.via.length === 0 ? made("fill", [[start, "S"]]) : undefined;
  if (!rules.inOrder || rules.via[0] !== start || rules.via.at(-1) !== goal) return undefined;
  return made(
    "zip",
    rules.via.map((cell, index) => [cell, String(index + 1)]),
  );
}

/** The puzzle that a drawing is, or else the Zip that its numbers look like though the rules mean something else. */
export function puzzleLike(maze: Maze): Puzzle | undefined {
  const { via, inOrder, at } = inForce(maze);
  const exactly = puzzleOf({ maze: forEngine(maze) });
  const numbered = at.toSorted((a, b) => a[1] - b[1]);
  const counts = numbered.length >= 2 && numbered.every(([, number], index) => number === index + 1);
  const cells = counts ? numbered.map(([cell]) => cell) : inOrder && maze.rules.allCells ? via : [];
  const isWritten = cells.length >= 2 && cells.length < openCells(maze) && new Set(cells).size === cells.length;
  if (!isWritten || Math.max(maze.rows, maze.columns) > MAX_PUZZLE_SIDE) return exactly;
  return puzzleOn(
    maze,
    "zip",
    cells.map((cell, index) => [cell, String(index + 1)]),
  );
}

export function clueShape(kind: PuzzleKind): RegExp {
  if (kind === "fill") return /^S$/;
  if (kind === "exact") return /^[SD]$/;
  return PUZZLE_KINDS[kind].form === "pairs" ? /^\S{1,12}$/u : /^[1-9]\d{0,3}$/;
}

/** It holds none of the player's marks. A `draft` is still being typed in. */
export function toPuzzleLink(puzzle: Puzzle, isDraft = false): string {
  // Twice, so that a label may be a sign that parts the clues.
  const escaped = (clue: string) => encodeURIComponent(clue.replace(/[%;]/g, encodeURIComponent));
  const clues = cluesOf(puzzle).map(([cell, clue]) => `${position(puzzle, cell)}:${escaped(clue)}`);
  return written(puzzle, [
    `play=${puzzle.kind}`,
    isDraft && "draft",
    puzzle.kind === "exact" && `steps=${puzzle.steps}`,
    clues.length > 0 && `clues=${clues.join(";")}`,
  ]);
}

export function isPuzzleLink(link: string): boolean {
  return new URLSearchParams(link).has("play");
}

/** Throws an error that says what is wrong with the link. */
export function fromPuzzleLink(link: string): { puzzle: Puzzle; isDraft: boolean } {
  const fields = new Fields(link);
  const name = fields.text("play");
  if (fields.isOfVersion1 || !Object.hasOwn(PUZZLE_KINDS, name)) cannotBe("play", name);
  const clues = fields
    .labelled("clues", /^\S{1,40}$/u)
    .map(([cell, clue]) => [cell, decodeURIComponent(clue)] as const);
  const puzzle = { ...puzzleOn(fields.grid, name as PuzzleKind, clues), steps: fields.count("steps") ?? 0 };
  const isDraft = fields.flag("draft");
  fields.finish();
  if (!isDraft) subjectOf(puzzle);
  return { puzzle, isDraft };
}
