// The calls of the engine. web/engine/src has the same shapes in Rust.

import type { Cell, Maze } from "../model/maze";
import type { Kind } from "../model/question";

export interface Route {
  start: Cell;
  moves: string;
}

export interface Verdict {
  answer: "yes" | "no" | "unknown";
  /** The reason for a no, or what stopped an unknown. */
  why?: string;
  /** Whether more time would change the answer. */
  outOfTime: boolean;
}

export interface Outcome extends Verdict {
  route?: Route;
  /** For `longest`: no route has more steps. */
  bound?: number;
  /** For `count`, in decimal. */
  count?: string;
  /** For `count`: the percentage of the routes that enter each cell. It is 0 or 100 only for none or all. */
  heat?: Uint8Array;
  /** For `list`: which route this is. It is the last one if that is less than was asked for. */
  number?: number;
}

export const NO_ROUTE = 0;
export const HAS_ROUTE = 1;
export const UNDECIDED = 2;

export interface Lengths extends Verdict {
  /** What is known of each length from 0. Those beyond have no route. */
  lengths: Uint8Array;
  text: string;
}

/** How to read a file: values as typed, by the names of the library's `Setting`. */
export type Settings = Record<string, string>;

export interface Reading {
  maze: Maze;
  note: string;
  /** The T that the file asks for. */
  steps?: number;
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

export interface Generated {
  maze: Maze;
  /** The length that a puzzle asks for, or else one that has a route. */
  steps: number;
}

export interface Judged {
  /** `Y`, `N` or `?` for each case. */
  verdicts: string;
  fault?: Fault;
}

export interface JudgeCase {
  maze: Maze;
  /** T, unless any route will do. */
  steps?: number;
}

export interface Calls {
  ask: {
    input: { maze: Maze; kind: Kind; steps?: number; number: number };
    output: Outcome;
  };
  lengths: { input: { maze: Maze }; output: Lengths };
  read: { input: { bytes: Uint8Array; settings: Settings }; output: Reading | Refusal };
  generate: { input: { style: string; rows: number; columns: number; seed: number }; output: Generated };
  /** Each partial output holds the verdicts since the one before. */
  judge: { input: { bytes: Uint8Array }; output: Judged };
  judgeCase: { input: { bytes: Uint8Array; index: number }; output: JudgeCase };
  /** Whether the bytes are to be taken for a judge's input, and not for a maze. */
  isBatch: { input: { bytes: Uint8Array }; output: boolean };
  save: {
    input: { maze: Maze; format: "txt" | "svg" | "png"; route?: Route; heat: boolean; steps?: number };
    output: Uint8Array<ArrayBuffer>;
  };
  explain: { input: { maze: Maze; steps: number }; output: string };
}

export type Name = keyof Calls;
export type Input<N extends Name> = Calls[N]["input"];
export type Output<N extends Name> = Calls[N]["output"];

/** The engine is two modules, so that the first load does without the readers and the painters. */
export type ModuleName = "solving" | "files";

export function moduleFor(name: Name): ModuleName {
  return ["ask", "lengths", "generate", "explain"].includes(name) ? "solving" : "files";
}

/** What a worker gets: its compiled module once, then one call at a time. */
export type Order = { name: ModuleName; module: WebAssembly.Module } | { call: object; seconds?: number };

/** What it sends back for a call: any number of the first two, then one of the others. */
export type Message<T> = { progress: string } | { partial: T } | { output: T } | { error: string; crashed: boolean };
