// A task as the part of a link after `#`. docs/web.md gives the format.

import { cannotBe, excerpt, Fields, fail, written } from "./fields";
import { type Cell, type Maze, NO_RULES, position, type Rules } from "./maze";
import { KINDS, type Task } from "./question";
import { fromEngine } from "./rules";
import { featureKind, MAX_COST, MAX_REWARD } from "./terrain";

const FLAGS = {
  "all-cells": "allCells",
  "in-order": "inOrder",
  "free-start": "freeStart",
  "free-goal": "freeGoal",
  "edge-goal": "edgeGoal",
  loop: "loop",
  revisit: "revisit",
  "all-keys": "allKeys",
} as const;

const COUNTS = { "corner-walls": "cornerWalls", "max-steps": "maxSteps", break: "breakWalls" } as const;

export function toLink({ maze, question }: Task): string {
  const { rules } = maze;
  const list = (cells: readonly Cell[]) => cells.map((cell) => position(maze, cell)).join(";");
  return written(maze, [
    `from=${list(maze.ends.start)}`,
    `to=${list(maze.ends.goal)}`,
    `ask=${question.kind}`,
    `steps=${question.steps}`,
    question.onlySteps && "only-steps",
    question.number > 1 && `number=${question.number}`,
    ...Object.entries(FLAGS).map(([key, rule]) => rules[rule] && key),
    ...Object.entries(COUNTS).map(([key, rule]) => rules[rule] !== undefined && `${key}=${rules[rule]}`),
    rules.moves !== NO_RULES.moves && `move-set=${rules.moves}`,
    rules.via.length > 0 && `via=${list(rules.via)}`,
    rules.at.length > 0 && `at=${rules.at.map(([cell, number]) => `${position(maze, cell)}:${number}`).join(";")}`,
    ...(["costs", "rewards", "features"] as const).map((key) => maze[key] && `${key}=${runs(maze[key])}`),
  ]);
}

/** Throws an error that says what is wrong with the link. */
export function fromLink(link: string): Task {
  const fields = new Fields(link);
  const ends = (key: string) => [
    ...new Set(
      fields
        .text(key)
        .split(";")
        .map((text) => fields.cell(key, text)),
    ),
  ];
  const moves = fields.optional("move-set") ?? NO_RULES.moves;
  if (!/^(king|octile|knight|slide|(?!$)U?D?L?R?)$/.test(moves)) cannotBe("move-set", moves);
  const rules: Rules = {
    ...NO_RULES,
    ...Object.fromEntries(Object.entries(FLAGS).map(([key, rule]) => [rule, fields.flag(key)])),
    ...Object.fromEntries(Object.entries(COUNTS).map(([key, rule]) => [rule, fields.count(key)])),
    moves,
    via: fields.list("via").map((text) => fields.openCell("via", text)),
    at: fields.labelled("at", /^\d{1,9}$/).map(([cell, number]) => [cell, Number(number)]),
  };
  if ((rules.cornerWalls ?? 0) > 2) cannotBe("corner-walls", String(rules.cornerWalls));
  const isFeature = (code: number) => code === 0 || (code < 128 && !!featureKind(String.fromCharCode(code)));
  const maze: Maze = {
    ...fields.grid,
    ends: { start: ends("from"), goal: ends("to") },
    rules,
    costs: plane(fields, "costs", Float64Array, (cost) => cost <= MAX_COST),
    rewards: plane(fields, "rewards", Uint32Array, (reward) => Number.isInteger(reward) && reward <= MAX_REWARD),
    features: plane(fields, "features", Uint8Array, isFeature),
  };
  const question = {
    kind: KINDS.find((kind) => kind === fields.text("ask")) ?? fail(`${excerpt(fields.text("ask"))} is no question`),
    steps: fields.count("steps") ?? fail("`steps` is missing"),
    onlySteps: fields.flag("only-steps"),
    number: Math.max(1, fields.count("number") ?? 1),
  };
  fields.finish();
  // In version 1 the numbers are steps.
  return { maze: fields.isOfVersion1 ? fromEngine(maze) : maze, question };
}

/** Such as `1x5,3,2.5x2`. */
function runs(values: ArrayLike<number>): string {
  const parts = [];
  for (let first = 0, next = 1; first < values.length; first = next++) {
    while (values[next] === values[first]) next++;
    parts.push(next - first > 1 ? `${values[first]}x${next - first}` : values[first]);
  }
  return parts.join(",").replaceAll("+", "");
}

function plane<Plane extends Float64Array | Uint32Array | Uint8Array>(
  fields: Fields,
  key: string,
  type: new (length: number) => Plane,
  isAllowed: (value: number) => boolean,
): Plane | undefined {
  const text = fields.optional(key);
  if (text === undefined) return undefined;
  const values = new type(fields.grid.cells.length);
  let filled = 0;
  for (const run of text.split(",")) {
    const [, value, times = "1"] = /^(\d[\d.e-]*)(?:x(\d+))?$/.exec(run) ?? [];
    if (!isAllowed(Number(value))) cannotBe(key, run);
    values.fill(Number(value), filled, filled + Number(times));
    filled += Number(times);
  }
  return filled === values.length ? values : fail(`\`${key}\` does not fit the size`);
}
