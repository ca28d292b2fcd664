// What a player has put on a puzzle. Nothing here knows the solution, or deduces anything.

import { edgeBetween } from "./edits";
import { type Cell, type Grid, has, openCells, place, WALL } from "./maze";
import { formOf, type Puzzle, terminals } from "./puzzle";

/** `other` is a second cell for links, and else a number. Only hints give the last four kinds. */
export type Fact = readonly [
  kind: "link" | "number" | "noLink" | "notNumber" | "end" | "notEnd",
  cell: Cell,
  other: number,
];

/** In the order in which they were made. */
export type Marks = readonly Fact[];

/** Whether a player can make it. */
export function isDrawable([kind]: Fact): boolean {
  return kind === "link" || kind === "number";
}

export function isSameFact(a: Fact, b: Fact): boolean {
  const isMirrored = (a[0] === "link" || a[0] === "noLink") && a[1] === b[2] && a[2] === b[1];
  return a[0] === b[0] && ((a[1] === b[1] && a[2] === b[2]) || isMirrored);
}

export function without(marks: Marks, facts: Marks): Marks {
  const kept = marks.filter((mark) => !facts.some((fact) => isSameFact(mark, fact)));
  return kept.length === marks.length ? marks : kept;
}

export function adding(marks: Marks, facts: Marks): Marks {
  const fresh = without(facts, marks);
  return fresh.length === 0 ? marks : [...marks, ...fresh];
}

/** Without the cell's links and its number. */
export function cleared(marks: Marks, cell: Cell): Marks {
  const isOnCell = (mark: Fact) => isDrawable(mark) && (mark[1] === cell || (mark[0] === "link" && mark[2] === cell));
  return without(marks, marks.filter(isOnCell));
}

export function touch(grid: Grid, a: Cell, b: Cell, diagonals: boolean): boolean {
  const [[rowA, columnA], [rowB, columnB]] = [place(grid, a), place(grid, b)];
  const [down, across] = [Math.abs(rowA - rowB), Math.abs(columnA - columnB)];
  return diagonals ? Math.max(down, across) === 1 : down + across === 1;
}

/** Whether one move leads from the open cell `a` to `b`. */
export function isPassable(puzzle: Puzzle, a: Cell, b: Cell): boolean {
  const edge = touch(puzzle, a, b, false) ? edgeBetween(puzzle, a, b) : undefined;
  return touch(puzzle, a, b, puzzle.kind === "hidato") && !has(puzzle, b, WALL) && !(edge && has(puzzle, ...edge));
}

/** The cells that a cell is linked to, the oldest link first. */
export function linked(marks: Marks, cell: Cell): Cell[] {
  return marks.flatMap(([kind, a, b]) => (kind !== "link" ? [] : a === cell ? [b] : b === cell ? [a] : []));
}

/** The cells from `first` on by way of `second`, as far as the line goes. */
export function follow(marks: Marks, first: Cell, second = linked(marks, first)[0]): Cell[] {
  const line = [first];
  for (let next = second; next !== undefined && !line.includes(next); ) {
    const before = line.at(-1);
    line.push(next);
    next = linked(marks, next).find((cell) => cell !== before);
  }
  return line;
}

/** The whole line through a cell, from one of its ends. */
export function lineThrough(marks: Marks, cell: Cell): Cell[] {
  return follow(marks, follow(marks, cell).at(-1) ?? cell);
}

/** The number of each cell, given or written, or 0. */
export function numbersOf(puzzle: Puzzle, marks: Marks): number[] {
  const numbers = puzzle.clues.map(Number);
  for (const [kind, cell, number] of marks) if (kind === "number") numbers[cell] = number;
  return numbers;
}

/** The marks as lines for the checker, once nothing seems left to draw. Numbers are taken in rising order. */
export function finishedLines(puzzle: Puzzle, marks: Marks): Cell[][] | undefined {
  if (formOf(puzzle) === "numbers") {
    const written = [...numbersOf(puzzle, marks).entries()].filter(([, number]) => number > 0);
    const line = written.sort((a, b) => a[1] - b[1]).map(([cell]) => cell);
    const isCounted = written.every(([, number], index) => number === index + 1);
    return isCounted && line.length === openCells(puzzle) ? [line] : undefined;
  }
  const ends = terminals(puzzle);
  const lines = (formOf(puzzle) === "line" ? ends.slice(0, 1) : ends).map((end) => follow(marks, end));
  const isJoined = (line: Cell[]) =>
    line.length === openCells(puzzle) || (line.length > 1 && ends.includes(line.at(-1) ?? -1));
  if (!lines.every(isJoined)) return undefined;
  return formOf(puzzle) === "line" ? lines : lines.filter((line) => (line[0] ?? 0) < (line.at(-1) ?? 0));
}

/** The marks that draw these lines. */
export function marksOf(puzzle: Puzzle, lines: readonly (readonly Cell[])[]): Marks {
  return lines.flatMap((line) =>
    line.flatMap((cell, index): Fact[] => {
      if (formOf(puzzle) === "numbers") return puzzle.clues[cell] ? [] : [["number", cell, index + 1]];
      return index > 0 ? [["link", line[index - 1] ?? 0, cell]] : [];
    }),
  );
}
