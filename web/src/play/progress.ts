// The player's marks on the latest puzzles, which the browser keeps for all tabs and visits.

import type { Game, Position } from "../model/game";
import type { Marks } from "../model/marks";
import { fromPuzzleLink, type Puzzle, toPuzzleLink } from "../model/puzzle";

const KEY = `mazewalk progress ${location.pathname}`;

const PUZZLES_KEPT = 30;
const UNDOS_KEPT = 20;

/** Only the latest, which comes first, has its past. */
type Entry = [link: string, marks: Marks, past?: Marks[]];

function entries(): Entry[] {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return kept.filter(([link, marks]: Entry) => typeof link === "string" && marks.every(Array.isArray));
  } catch {
    return [];
  }
}

/** From now on, saves every change. */
export function keepProgress(game: Game): void {
  let saved: Position | undefined;
  game.subscribe(() => {
    if (game.isDrawing || game.state === saved) return;
    saved = game.state;
    const link = toPuzzleLink(saved.puzzle, saved.isDraft);
    const past = saved.isDraft ? [] : game.past.slice(-UNDOS_KEPT).map(({ marks }) => marks);
    // A puzzle that was only looked at must not push out one that was worked on.
    const others = entries().filter(([other, marks]) => other !== link && marks.length > 0);
    const kept = [[link, saved.marks, past], ...others.slice(0, PUZZLES_KEPT - 1).map((entry) => entry.slice(0, 2))];
    try {
      localStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      // Storage is full or forbidden. The address still holds the puzzle.
    }
  });
}

/** Opens the puzzle with the marks that it had. */
export function resume(game: Game, puzzle: Puzzle, isDraft: boolean): void {
  const link = toPuzzleLink(puzzle, isDraft);
  const [, marks = [], past = []] = entries().find(([other]) => other === link) ?? [];
  game.open(
    { puzzle, marks, isDraft },
    past.map((marks) => ({ puzzle, marks, isDraft })),
  );
}

export function latestPuzzle(): { puzzle: Puzzle; isDraft: boolean } | undefined {
  try {
    return fromPuzzleLink(entries()[0]?.[0] ?? "");
  } catch {
    return undefined;
  }
}
