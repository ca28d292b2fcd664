// Playing a puzzle, or typing one in, by pointer or by keys.

import type { Hand } from "../board/pointer";
import { ARROW_KEYS, beside, type Stroke, sweep, sweepMiddles, trace } from "../board/strokes";
import type { Point } from "../board/viewport";
import { nextClue, takesThinWalls, withBlocks, withClue } from "../model/draft";
import { edgeBetween, withBits } from "../model/edits";
import type { Game } from "../model/game";
import { cleared, follow, linked, numbersOf } from "../model/marks";
import { type Cell, cellAt, has, openCells, WALL } from "../model/maze";
import { clueShape, formOf, type Puzzle, terminals } from "../model/puzzle";
import { cutAfter, Trail } from "../model/trail";

/** The corners of a number pad. */
const DIAGONAL_KEYS: typeof ARROW_KEYS = { Home: [-1, -1], PageUp: [-1, 1], End: [1, -1], PageDown: [1, 1] };

export interface Controls {
  /** While a puzzle is typed in. */
  readonly tool: "clue" | "wall" | "thin";
  readonly countsDown: boolean;
  /** While the solution is shown, or a new puzzle is on its way. */
  readonly isLocked: boolean;
}

export class Player implements Hand {
  /** Whether the arrow keys draw. */
  isPenDown = false;
  #cursor = 0;
  /** Whether the next character continues what is in the cell. */
  #isTyping = false;
  #keyTrail?: Trail;
  #puzzle?: Puzzle;

  constructor(
    readonly history: Game,
    private readonly controls: Controls,
    private readonly onChange: () => void,
  ) {
    history.subscribe(() => {
      const { puzzle, marks, isDraft } = history.state;
      if (puzzle === this.#puzzle || isDraft) return;
      this.#puzzle = puzzle;
      this.isPenDown = formOf(puzzle) === "line";
      const first = terminals(puzzle)[0] ?? 0;
      this.#select(this.isPenDown ? (follow(marks, first).at(-1) ?? first) : first);
    });
  }

  get grid(): Puzzle {
    return this.history.puzzle;
  }

  get cursor(): Cell {
    return Math.min(this.#cursor, this.grid.cells.length - 1);
  }

  get showsCursor(): boolean {
    return this.takesTyping && !this.controls.isLocked;
  }

  get takesTyping(): boolean {
    const { isDraft, puzzle } = this.history.state;
    return isDraft ? this.controls.tool === "clue" && clueShape(puzzle.kind).test("1") : formOf(puzzle) === "numbers";
  }

  press(at: Point): Stroke | undefined {
    const { history: game, grid: puzzle } = this;
    const cell = cellAt(puzzle, at.row, at.column);
    if (this.controls.isLocked) return undefined;
    if (game.state.isDraft) return this.#compose(at, cell);
    if (cell === undefined || has(puzzle, cell, WALL)) return undefined;
    const [before, trail] = [this.cursor, new Trail(puzzle, cell, this.controls.countsDown)];
    let isTap = true;
    this.#select(cell);
    const stroke = (puzzle.kind === "hidato" ? sweepMiddles : sweep)(puzzle, at, (cells) => {
      isTap = false;
      for (const next of cells) this.#go(trail, next);
    });
    return { ...stroke, lift: () => isTap && this.#tap(before, cell) };
  }

  pointerAt(): string {
    return this.controls.isLocked ? "default" : "pointer";
  }

  obey({ key, shiftKey }: KeyboardEvent): boolean {
    const { history: game, grid: puzzle, cursor } = this;
    const [{ isDraft }, way] = [
      game.state,
      ARROW_KEYS[key] ?? (puzzle.kind === "hidato" ? DIAGONAL_KEYS[key] : undefined),
    ];
    const next = way && beside(puzzle, cursor, way);
    if (way && (next === undefined || this.controls.isLocked)) this.#select(next ?? cursor);
    else if (this.controls.isLocked) return false;
    else if (next !== undefined && isDraft && shiftKey) {
      const edge = takesThinWalls(puzzle) && edgeBetween(puzzle, cursor, next);
      if (edge) game.compose(withBits(puzzle, [edge], !has(puzzle, ...edge)));
    } else if (next !== undefined && this.isPenDown && !isDraft && !shiftKey) {
      const trail = this.#keyTrail ?? new Trail(puzzle, cursor, this.controls.countsDown);
      this.#go(trail, next);
      this.#keyTrail = trail;
    } else if (next !== undefined) this.#select(next);
    else if (key === " " || key === "Enter") this.#use();
    else if (key === "Delete" || key === "Backspace") this.erase();
    else return [...key].length === 1 && this.type(key);
    return true;
  }

  /** Returns whether the character can stand in a cell here. */
  type(character: string): boolean {
    const { history: game, grid: puzzle, cursor } = this;
    const { isDraft } = game.state;
    const old = isDraft ? puzzle.clues[cursor] : numbersOf(puzzle, game.marks)[cursor];
    const fits = (text: string) =>
      clueShape(puzzle.kind).test(text) &&
      (formOf(puzzle) === "pairs" ? /^\d{1,3}$|^\D$/u.test(text) : !(Number(text) > openCells(puzzle)));
    const typed = formOf(puzzle) === "line" ? character.toUpperCase() : character;
    const text = [this.#isTyping ? old + typed : "", typed].find((text) => text !== "0" && fits(text));
    if (text === undefined || this.controls.isLocked) return false;
    if (isDraft) game.compose(withClue(puzzle, cursor, text));
    else if (formOf(puzzle) !== "numbers" || puzzle.clues[cursor] || has(puzzle, cursor, WALL)) return false;
    else game.mark([...cleared(game.marks, cursor), ["number", cursor, Number(text)]]);
    [this.#isTyping, this.#keyTrail] = [true, undefined];
    return true;
  }

  erase(): void {
    const { history: game, grid: puzzle, cursor } = this;
    if (this.controls.isLocked) return;
    // At the tip of a line, the cursor goes back with it.
    const links = linked(game.marks, cursor);
    if (game.state.isDraft) game.compose(withBlocks(withClue(puzzle, cursor, ""), [cursor], false));
    else game.mark(cleared(game.marks, cursor));
    this.#select(links.length === 1 ? (links[0] ?? cursor) : cursor);
  }

  #use(): void {
    const [row, column] = [Math.floor(this.cursor / this.grid.columns), this.cursor % this.grid.columns];
    // Off centre, so that the thin wall tool takes the side to the right.
    if (this.history.state.isDraft) this.#compose({ row: row + 0.5, column: column + 0.9 }, this.cursor)?.lift?.();
    else this.isPenDown = !this.isPenDown;
    this.#select(this.cursor);
  }

  #select(cell: Cell): void {
    [this.#cursor, this.#isTyping, this.#keyTrail] = [cell, false, undefined];
    this.onChange();
  }

  #go(trail: Trail, next: Cell): void {
    const marks = has(this.grid, trail.head, WALL) ? undefined : trail.move(this.history.marks, next);
    if (!marks) return;
    this.#select(next);
    this.history.mark(marks);
  }

  /** A tap beside the last cell draws on from it, and one on a line cuts that back. */
  #tap(before: Cell, cell: Cell): void {
    const { history: game, grid: puzzle } = this;
    if (formOf(puzzle) === "numbers") return;
    const isTip = linked(game.marks, before).length === (terminals(puzzle).includes(before) ? 0 : 1);
    if (linked(game.marks, cell).length > 0) game.mark(cutAfter(puzzle, game.marks, cell));
    else if (isTip) this.#go(new Trail(puzzle, before), cell);
  }

  #compose(at: Point, cell: Cell | undefined): Stroke | undefined {
    const [{ history: game, grid: puzzle }, { tool }] = [this, this.controls];
    if (tool === "thin") return trace(puzzle, at, (edges, wall) => game.compose(withBits(game.puzzle, edges, wall)));
    if (cell === undefined) return undefined;
    this.#select(cell);
    if (tool === "clue")
      return { lift: () => game.compose(withClue(puzzle, cell, puzzle.clues[cell] || nextClue(puzzle))) };
    const paint = (cells: Cell[]) => game.compose(withBlocks(game.puzzle, cells, !has(puzzle, cell, WALL)));
    paint([cell]);
    return sweep(puzzle, at, paint);
  }
}
