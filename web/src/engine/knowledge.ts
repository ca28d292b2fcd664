// All that the engine has said about one maze, whichever question it came from.

import { type Maze, openCells } from "../model/maze";
import type { Kind } from "../model/question";
import type { Dossier } from "./inquiry";
import { HAS_ROUTE, type Lengths, NO_ROUTE, type Outcome, type Route, stepsOf, UNDECIDED } from "./protocol";

/** A slider asks for many lengths, and each route may be long. Beyond this many, the earliest of them are let go. */
const MOST_DOSSIERS = 100;

export interface Asked {
  kind: Kind;
  steps?: number;
  number: number;
}

/** For each question that has a best route: how good a route is, and whether more is better. */
const AIMS: Partial<Record<Kind, [measure: (route: Route) => number, sign: 1 | -1]>> = {
  shortest: [stepsOf, -1],
  longest: [stepsOf, 1],
  cheapest: [(route) => route.cost, -1],
  richest: [(route) => route.reward, 1],
};

export class Knowledge {
  readonly lengths: Dossier<Lengths> = {
    status: "resting",
    merge: (old, fresh) => (fresh.answer === "unknown" && undecided(fresh) > undecided(old) ? old : fresh),
  };
  readonly #dossiers = new Map<string, [Asked, Dossier<Outcome>]>();
  readonly #heard = new WeakSet<Outcome | Lengths>();
  #states?: Uint8Array;

  constructor(readonly maze: Maze) {}

  /** It begins with any route that another question has found, if that will do. */
  dossier(asked: Asked): Dossier<Outcome> {
    const [key, { kind, steps }] = [JSON.stringify(asked), asked];
    const dossier = this.#dossiers.get(key)?.[1] ?? {
      status: "resting",
      merge: (old, fresh) => merged(kind, old, fresh),
    };
    if (dossier.status !== "done") {
      for (const route of [...this.#dossiers.values()].flatMap(([, { known }]) => known?.route ?? [])) {
        const found: Outcome = { answer: "unknown", outOfTime: true, route };
        if (AIMS[kind]) dossier.known = merged(kind, found, dossier.known ?? found);
        else if (kind === "exact" && stepsOf(route) === steps) {
          [dossier.status, dossier.known] = ["done", { answer: "yes", outOfTime: false, route }];
        }
      }
    }
    const spare = [...this.#dossiers].find(([, [{ kind }]]) => kind === "exact" || kind === "list");
    if (spare && this.#dossiers.size >= MOST_DOSSIERS) this.#dossiers.delete(spare[0]);
    this.#dossiers.set(key, [asked, dossier]);
    return dossier;
  }

  /**
   * What is known of each length from 0, for routes that enter no cell twice: none has more steps than there are open
   * cells, so it ends there. It is a new array whenever more is known.
   */
  get states(): Uint8Array {
    const before = this.#states ?? new Uint8Array(Math.max(1, openCells(this.maze)) + 1).fill(UNDECIDED);
    let states = before;
    const settle = (steps: number, state: number) => {
      if (states[steps] !== UNDECIDED || state === UNDECIDED) return;
      if (states === before) states = before.slice();
      states[steps] = state;
    };
    const isNews = (known: Outcome | Lengths) => !this.#heard.has(known) && this.#heard.add(known);
    const all = this.lengths.known;
    if (all && all.answer !== "refused" && isNews(all)) {
      for (let steps = 0; steps < states.length; steps++) settle(steps, all.lengths[steps] ?? NO_ROUTE);
    }
    for (const [{ kind, steps }, { known }] of this.#dossiers.values()) {
      if (!known || !isNews(known)) continue;
      if (known.route) settle(stepsOf(known.route), HAS_ROUTE);
      if (known.answer === "no" && steps !== undefined) settle(steps, NO_ROUTE);
      const bound = kind === "longest" ? known.bound : undefined;
      for (let beyond = (bound ?? Infinity) + 1; beyond < states.length; beyond++) settle(beyond, NO_ROUTE);
    }
    this.#states = states;
    return states;
  }
}

/** The better route and the tighter bound, each from whichever has it. */
function merged(kind: Kind, old: Outcome, fresh: Outcome): Outcome {
  const aim = AIMS[kind];
  if (fresh.answer !== "unknown") return fresh;
  if (!aim) return old.answer === "yes" ? old : fresh;
  const [measure, sign] = aim;
  const isOldBetter = old.route && (!fresh.route || sign * (measure(old.route) - measure(fresh.route)) > 0);
  const isOldTighter = old.bound !== undefined && (fresh.bound === undefined || sign * (fresh.bound - old.bound) > 0);
  return { ...fresh, route: (isOldBetter ? old : fresh).route, bound: (isOldTighter ? old : fresh).bound };
}

function undecided({ lengths }: Lengths): number {
  return lengths.reduce((sum, state) => sum + Number(state === UNDECIDED), 0);
}
