// Draws a puzzle with its clues as they are printed, the player's marks, and the cells of a hint.

import type { Picture } from "../board/board";
import type { Pen, Pixel } from "../board/pen";
import type { Advice } from "../engine/protocol";
import { follow, isPassable, linked, type Marks, numbersOf } from "../model/marks";
import { type Cell, EAST, has, position, SOUTH, WALL } from "../model/maze";
import { cluesOf, formOf, PUZZLE_KINDS, type Puzzle } from "../model/puzzle";
import { hue } from "../palette";

export interface PuzzleScene {
  puzzle: Puzzle;
  marks: Marks;
  advice?: Advice;
  isSolved?: boolean;
}

export function puzzlePicture(scene: PuzzleScene): Picture {
  const { puzzle } = scene;
  return {
    grid: puzzle,
    name: `The ${PUZZLE_KINDS[puzzle.kind].title} puzzle, of ${puzzle.rows} rows and ${puzzle.columns} columns`,
    paint: (pen) => paint(pen, scene),
    describe: (cell) => describe(scene, cell),
  };
}

function paint(pen: Pen, scene: PuzzleScene): void {
  const [{ puzzle, marks, advice, isSolved }, { colours }] = [scene, pen];
  const isMistake = advice?.kind === "mistake";
  pen.floor();
  if (isSolved) pen.each((cell) => pen.shade(cell, colours.start, 0.12));
  for (const cell of advice?.cells ?? []) pen.shade(cell, isMistake ? colours.goal : colours.lit, isMistake ? 0.22 : 1);
  pen.walls();
  pen.frame();
  if (formOf(puzzle) === "numbers") paintNumbers(pen, scene);
  else paintLines(pen, scene);
  for (const [kind, a, b] of marks) if (kind === "noLink") paintCross(pen, a, b);
  // An outline too, as colour alone must say nothing.
  pen.context.setLineDash([4 * pen.hair, 4 * pen.hair]);
  for (const cell of advice?.cells ?? []) pen.outline(cell, isMistake ? colours.goal : colours.open, 2);
  pen.context.setLineDash([]);
}

function paintLines(pen: Pen, { puzzle, marks, advice, isSolved }: PuzzleScene): void {
  const [{ colours, side }, clues, hasPairs] = [pen, cluesOf(puzzle), formOf(puzzle) === "pairs"];
  const labels = [...new Set(clues.map(([, clue]) => clue))].sort();
  const hues = new Map<Cell, string>();
  for (const [end, clue] of hasPairs ? clues : []) {
    for (const cell of follow(marks, end)) hues.set(cell, hue(labels.indexOf(clue)));
  }
  const plain = hasPairs ? colours.faint : isSolved ? colours.start : colours.route;
  const link = (a: Cell, b: Cell, colour: string) => pen.line([pen.centre(a), pen.centre(b)], colour, 0.28 * side);
  for (const [kind, a, b] of marks) if (kind === "link") link(a, b, hues.get(a) ?? plain);
  for (const [kind, a, b] of advice?.kind === "mistake" ? advice.facts : [])
    if (kind === "link") link(a, b, colours.goal);
  for (const [kind, cell] of marks)
    if (kind === "end") pen.badge(pen.centre(cell), 0.24 * side, "disc", colours.floor, plain);
  for (const [cell, clue] of clues) {
    const colour = hues.get(cell) ?? (clue === "S" ? colours.start : clue === "D" ? colours.goal : colours.text);
    pen.badge(pen.centre(cell), 0.33 * side, clue === "D" && !hasPairs ? "square" : "disc", colour, colours.floor);
    pen.write(clue, pen.centre(cell), colours.floor, 0.36 * side, 700, 0.56 * side);
  }
}

/** Each two numbers that follow each other, and touch, are joined. One that stands twice is underlined. */
function paintNumbers(pen: Pen, { puzzle, marks, advice, isSolved }: PuzzleScene): void {
  const [{ colours, side }, numbers] = [pen, numbersOf(puzzle, marks)];
  const ink = isSolved ? colours.start : colours.route;
  const wrong = advice?.kind === "mistake" ? advice.cells : [];
  pen.context.globalAlpha = 0.4;
  for (const [cell, number] of numbers.entries()) {
    const next = number > 0 ? numbers.indexOf(number + 1) : -1;
    if (next >= 0 && isPassable(puzzle, cell, next)) pen.line([pen.centre(cell), pen.centre(next)], ink, 0.12 * side);
  }
  pen.context.globalAlpha = 1;
  for (const [cell, number] of numbers.entries()) {
    if (!(number > 0)) continue;
    const [at, isGiven, isTwice] = [
      pen.centre(cell),
      !!puzzle.clues[cell],
      numbers.indexOf(number) !== numbers.lastIndexOf(number),
    ];
    const colour = isTwice || wrong.includes(cell) ? colours.goal : isGiven ? colours.text : ink;
    pen.badge(at, 0.33 * side, isGiven ? "square" : "disc", isGiven ? colours.grid : colours.floor);
    pen.write(String(number), at, colour, 0.38 * side, isGiven ? 700 : 400, 0.58 * side);
    if (isTwice)
      pen.figure(
        cell,
        [
          [-0.2, 0.24],
          [0.2, 0.24],
        ],
        colour,
        0.04,
      );
  }
}

function paintCross(pen: Pen, a: Cell, b: Cell): void {
  const [[xA, yA], [xB, yB], arm] = [pen.centre(a), pen.centre(b), 0.08 * pen.side];
  const tip = (across: number, down: number): Pixel => [(xA + xB) / 2 + across * arm, (yA + yB) / 2 + down * arm];
  pen.line([tip(-1, -1), tip(1, 1), undefined, tip(-1, 1), tip(1, -1)], pen.colours.goal, 2 * pen.hair);
}

function describe({ puzzle, marks, advice }: PuzzleScene, cell: Cell): string {
  const [clue, links] = [puzzle.clues[cell], linked(marks, cell).map((other) => position(puzzle, other))];
  const facts = [
    has(puzzle, cell, WALL) && "wall",
    clue && `clue ${clue}`,
    ...marks.map(
      ([kind, at, number]) =>
        at === cell && (kind === "number" ? `number ${number}` : kind === "notNumber" && `not ${number}`),
    ),
    links.length > 0 && `linked to ${links.join(" and ")}`,
    has(puzzle, cell, EAST) && "thin wall to the right",
    has(puzzle, cell, SOUTH) && "thin wall below",
    advice?.cells.includes(cell) && "lit",
  ];
  return [position(puzzle, cell), ...facts].filter(Boolean).join(" · ");
}
