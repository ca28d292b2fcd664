// The model alone. These need no browser.

import { expect, test } from "@playwright/test";
import { linkOf, mazeOf, puzzleOf } from "../driver/page";
import { erased, resized, withRules } from "../src/model/edits";
import { linkIn } from "../src/model/fields";
import { fromLink } from "../src/model/link";
import { finishedLines, follow, type Marks, numbersOf } from "../src/model/marks";
import { SOUTH } from "../src/model/maze";
import { fromPuzzleLink, type Puzzle, puzzleOf as recognised, subjectOf, toPuzzleLink } from "../src/model/puzzle";
import { question } from "../src/model/question";
import { forEngine, fromEngine } from "../src/model/rules";
import { Store } from "../src/model/store";
import { withGround } from "../src/model/terrain";
import { cutAfter, Trail } from "../src/model/trail";

const RICH = withGround(
  mazeOf("S~a> .X3A D*.D", { via: [1, 4], at: [[10, 3]], allCells: true, moves: "king", cornerWalls: 1, maxSteps: 9 }),
  [4],
  { cost: 1.5e30 },
);
RICH.cells[0] = SOUTH;

test("a link holds all of a maze, and is refused if any character is changed or it is cut short anywhere", () => {
  const labels = { ...puzzleOf("flow", "A.A B.B"), clues: ["%", "", "%", ";", "", ";"] };
  expect(fromLink(linkOf(RICH)).maze).toEqual(RICH);
  expect(fromPuzzleLink(toPuzzleLink(labels)).puzzle).toEqual(labels);
  const accepted = [];
  for (const [link, read] of [
    [linkOf(RICH), fromLink],
    [toPuzzleLink(puzzleOf("zip", "1.2 .X. 3.4")), fromPuzzleLink],
  ]) {
    for (let index = 0; index < link.length; index++) {
      const others = [..."012Aa,;=&x"].filter((other) => other !== link[index]);
      const changed = others.map((other) => link.slice(0, index) + other + link.slice(index + 1));
      for (const broken of [link.slice(0, index), ...changed]) {
        try {
          read(broken);
          accepted.push(broken);
        } catch {}
      }
    }
  }
  expect(accepted).toEqual([]);
});

test("a link is found in a pasted address, also with its signs escaped", () => {
  const link = linkIn(` <https://example.org/maze/#${linkOf(RICH).replaceAll(",", "%2C")}>\n`);
  expect(fromLink(link).maze).toEqual(RICH);
  expect(linkIn("S.#\n..D")).toBeUndefined();
});

test("numbers stay as they are shown, whatever the rules", () => {
  const numbrix = { allCells: true, freeStart: true, freeGoal: true };
  const maze = withRules(mazeOf("S. .D", { at: [[1, 2]] }), numbrix);
  expect([maze.rules.at, forEngine(maze).rules.at]).toEqual([[[1, 2]], [[1, 1]]]);
  expect(fromEngine(forEngine(maze))).toEqual(maze);
  expect(forEngine(mazeOf("S. .D", { ...numbrix, at: [[1, 0]] })).rules.at).toEqual([[1, 0]]);
});

test("resizing and erasing keep terrain in place, and at least one of each end", () => {
  expect(resized(mazeOf("S~a 3.D D.."), 2, 4)).toEqual(mazeOf("S~a. 3.D."));
  expect(erased(mazeOf("S~D aD3"), [0, 1, 2, 3, 4, 5])).toEqual(mazeOf("S.. .D."));
});

test("a stroke that is cancelled leaves the history as it was", () => {
  const [first, second, third] = ["S.D", "SXD", "S~D"].map((text) => mazeOf(text));
  const store = new Store({ maze: first, question: question("shortest", 0) });
  store.edit(second);
  store.undo();
  store.beginStroke();
  store.edit(third);
  store.cancelStroke();
  expect([store.maze, store.past, store.future]).toEqual([first, [], [{ maze: second }]]);
});

test("every kind of puzzle is the same after its way to the engine and back", () => {
  const texts = {
    zip: "1.2 .X3",
    fill: "S.. .X.",
    numbrix: "1.. .5.",
    hidato: "2X. ..4",
    flow: "A.A B.B",
    exact: "S.. ..D",
  };
  for (const [kind, text] of Object.entries(texts)) {
    expect(recognised(subjectOf(puzzleOf(kind, text)))).toEqual(puzzleOf(kind, text));
  }
  expect(() => subjectOf(puzzleOf("zip", "1.2 ..4"))).toThrow("there is no 3");
  expect(() => subjectOf(puzzleOf("numbrix", "1.. ..7"))).toThrow("7 is more than the 6 cells");
  expect(() => subjectOf(puzzleOf("flow", "A.A B.."))).toThrow("B must stand twice");
});

/** The marks after a stroke over those cells. */
function stroke(puzzle: Puzzle, marks: Marks, first: number, ...cells: number[]): Marks {
  const trail = new Trail(puzzle, first);
  return cells.reduce((before, cell) => trail.move(before, cell) ?? before, marks);
}

test("a line goes on, goes back, joins a piece, and never closes, forks or crosses a wall", () => {
  const zip = puzzleOf("zip", "1... .... X..2");
  const drawn = (marks: Marks) => follow(marks, 0);
  expect(drawn(stroke(zip, [], 0, 1, 2, 6, 2, 3))).toEqual([0, 1, 2, 3]);
  expect(drawn(stroke(zip, [], 0, 4, 8))).toEqual([0, 4]);
  expect(drawn(stroke(zip, [], 0, 1, 2, 6, 5, 1))).toEqual([0, 1, 2, 6, 5]);
  expect(stroke(zip, [], 1, 2, 6, 5, 1)).toHaveLength(3);
  expect(drawn(stroke(zip, stroke(zip, [], 0, 1, 2, 3), 3, 2, 1))).toEqual([0, 1]);
  expect(drawn(stroke(zip, stroke(zip, [], 2, 6, 5), 0, 1, 2, 6, 5, 9))).toEqual([0, 1, 2, 6, 5, 9]);
  expect(drawn(stroke(zip, stroke(zip, [], 0, 1, 2), 1, 5))).toEqual([0, 1, 5]);
  expect(drawn(stroke(zip, [], 0, 1, 2, 3, 7, 11, 10))).toEqual([0, 1, 2, 3, 7, 11]);
  expect(cutAfter(zip, stroke(zip, [], 0, 1, 2, 3), 1)).toEqual([["link", 0, 1]]);
  expect(stroke(puzzleOf("flow", "A.B A.B"), [], 0, 1, 2)).toEqual([["link", 0, 1]]);
});

test("numbers count on, count down where they must, and go back", () => {
  const numbrix = puzzleOf("numbrix", "..3 ..4 ...");
  const written = (marks: Marks) => numbersOf(numbrix, marks).join("");
  expect(written(stroke(numbrix, [], 2, 1, 0))).toBe("123004000");
  expect(written(stroke(numbrix, [], 5, 4, 3, 4, 7))).toBe("003054060");
  expect(written(stroke(numbrix, stroke(numbrix, [], 5, 4, 3), 3, 4, 5))).toBe("003004000");
  const full = stroke(numbrix, stroke(numbrix, [], 2, 1, 0), 5, 4, 3, 6, 7, 8);
  expect(finishedLines(numbrix, full)).toEqual([[0, 1, 2, 5, 4, 3, 6, 7, 8]]);
  expect(finishedLines(numbrix, [...full, ["number", 8, 8]])).toBeUndefined();
});
