// What a finger does to the marks as it goes from cell to cell: it draws on, or takes back what it goes back over.

import { cleared, type Fact, follow, isPassable, lineThrough, linked, type Marks, numbersOf, without } from "./marks";
import { type Cell, openCells } from "./maze";
import { formOf, type Puzzle, terminals } from "./puzzle";

export class Trail {
  /** The cells so far, each with whether the move to it made a mark. */
  readonly #steps: { cell: Cell; isFresh: boolean }[];
  /** Whether the numbers go up or down, once a move has shown it. */
  #way?: number;

  /** With `countsDown`, a number that could go on either way goes down. */
  constructor(
    private readonly puzzle: Puzzle,
    first: Cell,
    private readonly countsDown = false,
  ) {
    this.#steps = [{ cell: first, isFresh: false }];
  }

  get head(): Cell {
    return this.#steps.at(-1)?.cell ?? 0;
  }

  /** The marks after a move to `next`, or nothing if the trail cannot go there. */
  move(marks: Marks, next: Cell): Marks | undefined {
    if (!isPassable(this.puzzle, this.head, next)) return undefined;
    const isBack = this.#steps.at(-2)?.cell === next;
    const undoes = isBack && this.#steps.at(-1)?.isFresh === true;
    const moved =
      formOf(this.puzzle) === "numbers" ? this.#write(marks, next, undoes) : this.#draw(marks, next, undoes);
    if (!moved) return undefined;
    if (isBack) this.#steps.pop();
    else this.#steps.push({ cell: next, isFresh: moved !== marks && moved.length >= marks.length });
    return moved;
  }

  #draw(marks: Marks, next: Cell, undoes: boolean): Marks | undefined {
    const [{ puzzle, head }, ends] = [this, terminals(this.puzzle)];
    const [own, link]: [Cell[], Fact] = [linked(marks, head), ["link", head, next]];
    if (own.includes(next)) {
      const isStart = formOf(puzzle) === "line" && head === ends[0];
      return undoes || (own.length === 1 && !isStart) ? without(marks, [link]) : marks;
    }
    const isFull = (cell: Cell) => linked(marks, cell).length >= (ends.includes(cell) ? 1 : 2);
    if (isFull(next)) return undefined;
    // To turn off a line breaks it, but never where the trail came from.
    const broken = isFull(head) ? own.findLast((cell) => cell !== this.#steps.at(-2)?.cell) : head;
    if (broken === undefined) return undefined;
    const rest = without(marks, [["link", head, broken]]);
    const [line, other] = [lineThrough(rest, head), lineThrough(rest, next)];
    const labels = new Set([...line, ...other].map((cell) => puzzle.clues[cell]).filter(Boolean));
    return line.includes(next) || (formOf(puzzle) === "pairs" && labels.size > 1) ? undefined : [...rest, link];
  }

  #write(marks: Marks, next: Cell, undoes: boolean): Marks | undefined {
    const [{ puzzle, head }, numbers] = [this, numbersOf(this.puzzle, marks)];
    const [here = 0, there = 0] = [numbers[head], numbers[next]];
    if (here === 0) return undefined;
    if (there > 0) {
      if (Math.abs(there - here) !== 1) return undefined;
      const beyond = 2 * here - there;
      const isTip = !numbers.some((number, cell) => number > 0 && number === beyond && isPassable(puzzle, head, cell));
      const erases = !puzzle.clues[head] && (undoes || isTip);
      this.#way = erases ? here - there : there - here;
      return erases ? cleared(marks, head) : marks;
    }
    const isFree = (number: number) => number >= 1 && number <= openCells(puzzle) && !numbers.includes(number);
    const preferred = this.#way ?? (this.countsDown ? -1 : 1);
    const way = [preferred, -preferred].find((way) => isFree(here + way));
    if (way === undefined) return undefined;
    this.#way = way;
    return [...marks, ["number", next, here + way]];
  }
}

/** The marks without what lies beyond a cell, on a line that comes from a start or a label. */
export function cutAfter(puzzle: Puzzle, marks: Marks, cell: Cell): Marks {
  const line = lineThrough(marks, cell);
  const anchors = terminals(puzzle).slice(0, formOf(puzzle) === "line" ? 1 : undefined);
  const touching = marks.flatMap(([kind, a, b]) => (kind === "link" ? [a, b] : []));
  const own = touching.filter((end) => anchors.includes(end) && line.includes(end));
  const anchor = own.includes(cell) ? cell : own[0];
  if (anchor === undefined) return marks;
  const fromAnchor = follow(marks, anchor);
  return fromAnchor.slice(fromAnchor.indexOf(cell) + 1).reduce(cleared, marks);
}
