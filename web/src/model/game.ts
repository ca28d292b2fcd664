// Play's puzzle with the player's marks, and their history.

import { History } from "./history";
import type { Marks } from "./marks";
import { emptyMaze } from "./maze";
import { type Puzzle, puzzleOn } from "./puzzle";

export interface Position {
  readonly puzzle: Puzzle;
  readonly marks: Marks;
  /** Whether the clues are still being typed in. */
  readonly isDraft: boolean;
}

/** Stands on the board until there is a puzzle. */
const NONE: Position = { puzzle: puzzleOn(emptyMaze(6, 6), "zip", []), marks: [], isDraft: false };

export class Game extends History<Position> {
  constructor() {
    super(NONE);
  }

  get hasPuzzle(): boolean {
    return this.state !== NONE;
  }

  get puzzle(): Puzzle {
    return this.state.puzzle;
  }

  get marks(): Marks {
    return this.state.marks;
  }

  /** Each puzzle has a history of its own. */
  open(position: Position, past: Position[] = []): void {
    this.interrupt();
    [this.past, this.future] = [past, []];
    this.set(position);
  }

  mark(marks: Marks): void {
    if (marks !== this.marks) this.change({ ...this.state, marks }, this.state);
  }

  /** Changes the draft. */
  compose(puzzle: Puzzle): void {
    if (puzzle !== this.puzzle) this.change({ puzzle, marks: [], isDraft: true }, this.state);
  }

  protected take(step: Position): [Position, Position] {
    return [step, this.state];
  }
}
