// A task as the part of a link after `#`. docs/web.md gives the format.

import { type Cell, cellAt, EAST, emptyMaze, has, MAX_STEPS, type Maze, position, SOUTH, WALL } from "./maze";
import { KINDS, type Task } from "./question";

const VERSION = "1";

const FLAGS = {
  "all-cells": "allCells",
  "in-order": "inOrder",
  "free-start": "freeStart",
  "free-goal": "freeGoal",
  loop: "loop",
} as const;

/** `walls` comes last and has a known length, so a link that was cut short anywhere is refused. */
const PLANES = { east: EAST, south: SOUTH, walls: WALL } as const;

const KEYS = ["v", "size", "from", "to", "ask", "steps", "only-steps", "number", "via", "at"].concat(
  Object.keys(FLAGS),
  Object.keys(PLANES),
);

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export function toLink({ maze, question }: Task): string {
  const { rules } = maze;
  const fields = [
    `v=${VERSION}`,
    `size=${maze.rows}x${maze.columns}`,
    `from=${position(maze, maze.start)}`,
    `to=${position(maze, maze.goal)}`,
    `ask=${question.kind}`,
    `steps=${question.steps}`,
    question.onlySteps && "only-steps",
    question.number > 1 && `number=${question.number}`,
    ...Object.entries(FLAGS).map(([key, rule]) => rules[rule] && key),
    rules.via.length > 0 && `via=${rules.via.map((cell) => position(maze, cell)).join(";")}`,
    rules.at.length > 0 && `at=${rules.at.map(([cell, steps]) => `${position(maze, cell)}:${steps}`).join(";")}`,
    ...Object.entries(PLANES).map(([key, bit]) => {
      const digits = packed(maze, bit);
      return (bit === WALL || /[^A]/.test(digits)) && `${key}=${digits}`;
    }),
  ];
  return fields.filter(Boolean).join("&");
}

/** Throws an error that says what is wrong with the link. */
export function fromLink(link: string): Task {
  const fields = new URLSearchParams(link);
  const field = (key: string) => fields.get(key) ?? fail(`\`${key}\` is missing, so it may have been cut short`);
  if (!fields.has("v")) fail("it holds no maze");
  if (field("v") !== VERSION) fail(`it is of version ${excerpt(field("v"))}, and this page reads version ${VERSION}`);
  field("walls");
  for (const key of fields.keys()) {
    if (!KEYS.includes(key)) fail(`${excerpt(key)} means nothing here`);
    if (fields.getAll(key).length > 1) fail(`\`${key}\` is given twice`);
  }
  const flag = (key: string) => (fields.get(key) ? fail(`\`${key}\` takes no value`) : fields.has(key));
  const list = (key: string) => fields.get(key)?.split(";") ?? [];

  const [rows = 0, columns = 0] = numbers("size", field("size"), /^(\d+)x(\d+)$/);
  const blank = emptyMaze(rows, columns);
  for (const [key, bit] of Object.entries(PLANES)) {
    if (fields.has(key)) unpack(blank, bit, key, field(key));
  }
  const cell = (key: string, [row = 0, column = 0]: number[]): Cell =>
    cellAt(blank, row, column) ?? fail(`\`${key}\` names ${row},${column}, which is outside the maze`);
  const open = (key: string, at: Cell) => (has(blank, at, WALL) ? fail(`\`${key}\` names a wall`) : at);
  const named = (key: string, text: string) => cell(key, numbers(key, text, /^(\d+),(\d+)$/));
  const count = (key: string, text: string) => numbers(key, text, /^(\d+)$/)[0] ?? 0;

  const rules = {
    ...blank.rules,
    ...Object.fromEntries(Object.entries(FLAGS).map(([key, rule]) => [rule, flag(key)])),
    via: list("via").map((text) => open("via", named("via", text))),
    at: list("at").map((text) => {
      const parts = numbers("at", text, /^(\d+),(\d+):(\d+)$/);
      return [open("at", cell("at", parts)), parts[2] ?? 0] as const;
    }),
  };
  return {
    maze: { ...blank, start: named("from", field("from")), goal: named("to", field("to")), rules },
    question: {
      kind: KINDS.find((kind) => kind === field("ask")) ?? fail(`${excerpt(field("ask"))} is no question`),
      steps: count("steps", field("steps")),
      onlySteps: flag("only-steps"),
      number: Math.max(1, count("number", fields.get("number") ?? "1")),
    },
  };
}

function fail(cause: string): never {
  throw new Error(cause);
}

function excerpt(text: string): string {
  return `\`${text.length > 40 ? `${text.slice(0, 40)}…` : text}\``;
}

function numbers(key: string, text: string, shape: RegExp): number[] {
  const found = shape.exec(text)?.slice(1).map(Number);
  return found?.every((number) => number <= MAX_STEPS) ? found : fail(`\`${key}\` cannot be ${excerpt(text)}`);
}

function packed(maze: Maze, bit: number): string {
  let text = "";
  for (let first = 0; first < maze.cells.length; first += 6) {
    let digit = 0;
    for (let cell = first; cell < first + 6; cell++) digit = 2 * digit + Number(has(maze, cell, bit));
    text += DIGITS[digit];
  }
  return text;
}

function unpack({ cells, columns }: Maze, bit: number, key: string, text: string): void {
  const length = Math.ceil(cells.length / 6);
  if (text.length < length) fail("it was cut short");
  if (text.length > length || /[^\w-]/.test(text)) fail(`\`${key}\` does not fit the size`);
  cells.forEach((bits, cell) => {
    if (((DIGITS.indexOf(text.charAt(cell / 6)) >> (5 - (cell % 6))) & 1) === 0) return;
    const isOnRim = bit === EAST ? (cell + 1) % columns === 0 : bit === SOUTH && cell + columns >= cells.length;
    if (isOnRim) fail(`\`${key}\` has a thin wall on the edge of the maze`);
    cells[cell] = bits | bit;
  });
}
