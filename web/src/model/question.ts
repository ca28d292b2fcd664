// What is asked about a maze.

import type { Maze } from "./maze";

/** Each is named after the command that answers it. */
export const KINDS = ["exact", "shortest", "longest", "solve", "count", "list"] as const;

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
