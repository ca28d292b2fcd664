// What is asked about a maze.

import type { Maze } from "./maze";
import { allowsRevisits, forEngine, hasRules } from "./rules";

/** Each is named after the command that answers it. */
export const KINDS = [
  "exact",
  "shortest",
  "longest",
  "cheapest",
  "richest",
  "distances",
  "solve",
  "count",
  "list",
] as const;

export type Kind = (typeof KINDS)[number];

export interface Question {
  readonly kind: Kind;
  /** T, which is kept while another kind is asked. */
  readonly steps: number;
  /** Whether `count` and `list` take only the routes of T steps. */
  readonly onlySteps: boolean;
  /** Which route of `list`, from 1. */
  readonly number: number;
}

/** All that a link holds. */
export interface Task {
  readonly maze: Maze;
  readonly question: Question;
}

export function question(kind: Kind, steps: number): Question {
  return { kind, steps, onlySteps: false, number: 1 };
}

export function mayRestrictSteps({ kind }: Question): boolean {
  return kind === "count" || kind === "list";
}

/** T, if the question depends on it. */
export function stepsAsked(asked: Question): number | undefined {
  return asked.kind === "exact" || (mayRestrictSteps(asked) && asked.onlySteps) ? asked.steps : undefined;
}

/** The maze as the question sees it. Distances are to every cell, so they set aside all that is said of the goal. */
export function mazeAsked({ maze, question }: Task): Maze {
  const { rules } = maze;
  if (question.kind !== "distances") return maze;
  const at = rules.loop ? [] : rules.at;
  return { ...maze, rules: { ...rules, at, loop: false, edgeGoal: false, freeGoal: true } };
}

export function askedOfEngine({ maze, question }: Task): Maze {
  return mazeAsked({ maze: forEngine(maze), question });
}

/** What a maze that comes without a question most likely asks. */
export function firstQuestion(maze: Maze, steps?: number): Question {
  if (steps !== undefined) return question("exact", steps);
  const mayGather = maze.ends.start.length + maze.ends.goal.length === 2 && !maze.rules.edgeGoal;
  const isBounded = !allowsRevisits(maze) || maze.rules.maxSteps !== undefined;
  if (maze.rewards && mayGather && isBounded) return question("richest", 0);
  if (maze.costs || maze.rules.moves === "octile") return question("cheapest", 0);
  return question(hasRules(maze) && mayGather ? "solve" : "shortest", 0);
}
