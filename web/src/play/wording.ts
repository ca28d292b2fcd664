// Where the player stands, in words.

import type { Position } from "../model/game";
import { follow, numbersOf } from "../model/marks";
import { openCells } from "../model/maze";
import { formOf, PUZZLE_KINDS, type Puzzle, taskOf, terminals } from "../model/puzzle";
import { plural, sentence } from "../words";
import type { Coach } from "./coach";

export interface Status {
  tone: "plain" | "yes" | "no" | "unknown" | "working";
  headline: string;
  detail: string;
}

export function titleOf({ kind, rows, columns }: Puzzle, level?: string): string {
  return `${PUZZLE_KINDS[kind].title} ${rows}×${columns}${level ? `, ${level === "beyond" ? "beyond hard" : level}` : ""}`;
}

export function statusOf({ puzzle, isDraft }: Position, coach: Coach): Status {
  const { advice, remark, finish, flaw, level } = coach;
  const title = titleOf(puzzle, level);
  if (coach.isHelping) return { tone: "working", headline: "Thinking…", detail: "" };
  if (remark) return { tone: remark.isGood ? "yes" : "no", headline: title, detail: sentence(remark.text) };
  if (isDraft) return { tone: "plain", headline: `Typing in: ${title}`, detail: typingHelp(puzzle) };
  if (coach.solution)
    return { tone: "plain", headline: flaw ? "A solution" : "The solution", detail: "Your own marks are kept." };
  if (coach.isSolved) return { tone: "yes", headline: "Solved!", detail: `${title}. Well done.` };
  if (advice?.kind === "mistake") return { tone: "no", headline: "The first mistake", detail: advice.text };
  if (advice) return { tone: "unknown", headline: "Hint", detail: advice.text };
  if (finish?.fault) return { tone: "no", headline: "Not solved yet", detail: sentence(finish.fault) };
  if (flaw) return { tone: "unknown", headline: title, detail: `${sentence(flaw)} Are all the clues as printed?` };
  return { tone: "plain", headline: title, detail: taskOf(puzzle) };
}

function typingHelp(puzzle: Puzzle): string {
  if (formOf(puzzle) === "numbers") return "Choose a cell, and type its number as it is printed.";
  if (formOf(puzzle) === "pairs") return "Tap the two cells of each pair, or choose a cell and type its label.";
  if (puzzle.kind === "zip") return "Tap the numbered cells in order, or choose a cell and type its number.";
  return `Tap the start${puzzle.kind === "exact" ? ", then the goal," : ""} and draw the walls.`;
}

/** How far the marks have come. */
export function tallyOf({ puzzle, marks }: Position): string {
  const [ends, cells] = [terminals(puzzle), openCells(puzzle)];
  if (formOf(puzzle) === "numbers")
    return `${numbersOf(puzzle, marks).filter(Boolean).length} of ${plural(cells, "number")}`;
  if (formOf(puzzle) === "pairs") {
    const joined = ends
      .map((end) => follow(marks, end))
      .filter((line) => line.length > 1 && ends.includes(line.at(-1) ?? -1));
    return `${joined.length / 2} of ${plural(ends.length / 2, "pair")}`;
  }
  const { length } = follow(marks, ends[0] ?? 0);
  return puzzle.kind === "exact"
    ? `${length - 1} of ${plural(puzzle.steps, "step")}`
    : `${length} of ${plural(cells, "cell")}`;
}

export function howToDraw(puzzle: Puzzle): string {
  return formOf(puzzle) === "numbers"
    ? "Drag from a number to count on, or type one."
    : "Drag to draw, and drag back to undo.";
}
