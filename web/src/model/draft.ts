// Changes to a puzzle that is being typed in. Each returns the same puzzle if it changes nothing.

import { resizedGrid, withBits } from "./edits";
import { type Cell, cellAt, place, WALL } from "./maze";
import { clueShape, cluesOf, formOf, type Puzzle, type PuzzleKind, puzzleOn } from "./puzzle";

/** An empty clue takes it away. */
export function withClue(puzzle: Puzzle, cell: Cell, clue: string): Puzzle {
  if (puzzle.clues[cell] === clue) return puzzle;
  const others =
    formOf(puzzle) === "line" && /^[SD]$/.test(clue) ? puzzle.clues.map((it) => (it === clue ? "" : it)) : puzzle.clues;
  return { ...withBits(puzzle, [[cell, WALL]], false), clues: others.with(cell, clue) };
}

/** The clue that a tap on an empty cell gives, where they come in a known order. */
export function nextClue({ kind, clues }: Puzzle): string {
  if (kind === "numbrix" || kind === "hidato") return "";
  if (kind === "fill" || kind === "exact") return kind === "fill" || !clues.includes("S") ? "S" : "D";
  const isSingle = (clue: string) => clue !== "" && clues.indexOf(clue) === clues.lastIndexOf(clue);
  let number = 1;
  while (clues.includes(String(number))) number++;
  return (kind !== "zip" && clues.find(isSingle)) || String(number);
}

/** A wall replaces a clue. */
export function withBlocks(puzzle: Puzzle, cells: readonly Cell[], wall: boolean): Puzzle {
  const bare = wall
    ? cells.filter((cell) => puzzle.clues[cell]).reduce((it, cell) => withClue(it, cell, ""), puzzle)
    : puzzle;
  return withBits(
    bare,
    cells.map((cell) => [cell, WALL]),
    wall,
  );
}

export function takesThinWalls({ kind }: Puzzle): boolean {
  return kind !== "hidato" && kind !== "flow" && kind !== "numberlink";
}

/** It keeps the clues and the walls that the other kind can have. */
export function withKind(puzzle: Puzzle, kind: PuzzleKind): Puzzle {
  const changed = { ...puzzle, kind, clues: puzzle.clues.map((clue) => (clueShape(kind).test(clue) ? clue : "")) };
  return takesThinWalls(changed) ? changed : { ...changed, cells: puzzle.cells.map((bits) => bits & WALL) };
}

export function resizedDraft(puzzle: Puzzle, rows: number, columns: number): Puzzle {
  if (rows === puzzle.rows && columns === puzzle.columns) return puzzle;
  const blank = puzzleOn(resizedGrid(puzzle, rows, columns), puzzle.kind, []);
  const moved = cluesOf(puzzle).map(([cell, clue]) => [cellAt(blank, ...place(puzzle, cell)) ?? -1, clue] as const);
  return {
    ...puzzleOn(
      blank,
      puzzle.kind,
      moved.filter(([cell]) => cell >= 0),
    ),
    steps: puzzle.steps,
  };
}
