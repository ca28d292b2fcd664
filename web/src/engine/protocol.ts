// The calls of the engine. web/engine/src has the same shapes in Rust.

import type { Fact, Marks } from "../model/marks";
import type { Cell, Maze } from "../model/maze";
import type { Subject } from "../model/puzzle";
import type { Kind } from "../model/question";

export interface Route {
  /** The start, and the cell on which each move ends. */
  stops: Uint32Array;
  /** Empty, if the moves have no letters. */
  moves: string;
  cost: number;
  reward: number;
}

export function stepsOf(route: Route): number {
  return route.stops.length - 1;
}

export interface Verdict {
  answer: "yes" | "no" | "unknown" | "refused";
  /** The reason for a no, what stopped an unknown, or why the question has no meaning here. */
  why?: string;
  /** Whether more time would change the answer. */
  outOfTime: boolean;
}

export interface Outcome extends Verdict {
  route?: Route;
  /** Where the best route is asked for: none does better, in steps, cost or reward. */
  bound?: number;
  /** For a no whose reason can be seen: the number of each cell's highlight, or 0, and what they mean. */
  illustration?: { highlights: Uint8Array; caption: string };
  /** For `distances`: that of each cell, or infinity. */
  distances?: Float64Array;
  /** For `count`, in decimal. */
  count?: string;
  /** For `count`: the percentage of the routes that enter each cell. It is 0 or 100 only for none or all. */
  heat?: Uint8Array;
  /** For `list`: which route this is. It is the last one if that is less than was asked for. */
  number?: number;
  /** For `list`: whether it is proven that no route follows. */
  isLast?: boolean;
}

export const NO_ROUTE = 0;
export const HAS_ROUTE = 1;
export const UNDECIDED = 2;

export interface Lengths extends Verdict {
  /** What is known of each length from 0. Those beyond have no route. */
  lengths: Uint8Array;
  text: string;
}

/** How to read a file: the command line's options without their dashes, and their values as typed. */
export type Settings = [option: string, value: string][];

export interface Reading {
  subject: Subject;
  note: string;
}

export interface Fault {
  message: string;
  /** The line at fault, in two parts that meet at the fault. */
  excerpt?: [string, string];
}

/** One of the readings between which a file does not decide. */
export interface Offer {
  description: string;
  settings: Settings;
  /** Unless still more must be said. */
  reading?: Reading;
}

export interface Refusal {
  fault: Fault;
  offers: Offer[];
  /** The settings that would help, but whose values only the user knows. */
  wanted: string[];
}

export interface Batch {
  bytes: Uint8Array;
  /** One of the shipped problems. Without it, the content tells `bone` from `tom`. */
  problem?: string;
}

export interface Judged {
  /** The output of each case, with a NUL after it. */
  outputs: string;
  fault?: Fault;
}

/** A hint. Its facts are the player's first wrong mark, or else what follows next. */
export interface Advice {
  kind: "mistake" | "next" | "done";
  text: string;
  cells: Cell[];
  facts: Fact[];
  /** In a trial, the sentences that lead to the contradiction. */
  consequences: string[];
}

export interface Calls {
  ask: { input: { maze: Maze; kind: Kind; steps?: number; number: number }; output: Outcome };
  lengths: { input: { maze: Maze }; output: Lengths };
  /** Its T is a length that has a route. */
  generate: { input: { style: string; rows: number; columns: number; seed: number }; output: Subject };
  explain: { input: { maze: Maze; steps: number }; output: string };

  newPuzzle: { input: { kind: string; side: number; level: string; seed: number }; output: Subject };
  /** The level, if the kind has any. Like `hint`, it refuses a puzzle that has not just one solution. */
  grade: { input: { subject: Subject }; output: string | undefined };
  hint: { input: { subject: Subject; marks: Marks }; output: Advice };
  /** Why the lines are no solution, unless they are one. */
  verify: { input: { subject: Subject; lines: Cell[][] }; output: string | undefined };
  solution: { input: { subject: Subject }; output: Cell[][] };

  read: { input: { bytes: Uint8Array; settings: Settings }; output: Reading | Refusal };
  problems: { input: object; output: [name: string, title: string][] };
  /** Each partial output holds the cases since the one before. */
  judge: { input: Batch; output: Judged };
  judgeCase: { input: { batch: Batch; index: number }; output: { subject: Subject; command: Kind | "reach" } };
  /** Whether the bytes are to be taken for a judge's input, and not for a maze. */
  isBatch: { input: Batch; output: boolean };
  save: {
    input: { subject: Subject; format: "txt" | "svg" | "png"; route?: Route; heat: boolean; distances?: Maze };
    output: Uint8Array<ArrayBuffer>;
  };
}

export type Name = keyof Calls;
export type Input<N extends Name> = Calls[N]["input"];
export type Output<N extends Name> = Calls[N]["output"];

/** Each half of the page loads only its own module, and neither the readers and painters until they are needed. */
export type ModuleName = "solving" | "puzzles" | "files";

export function moduleFor(name: Name): ModuleName {
  if (["ask", "lengths", "generate", "explain"].includes(name)) return "solving";
  return ["newPuzzle", "grade", "hint", "verify", "solution"].includes(name) ? "puzzles" : "files";
}

/** What a worker gets: its compiled module once, then one call at a time. */
export type Order = { name: ModuleName; module: WebAssembly.Module } | { call: object; seconds?: number };

/** What it sends back for a call: any number of the first two, then one of the others. */
export type Message<T> = { progress: string } | { partial: T } | { output: T } | { error: string; crashed: boolean };
