// What is to be drawn of a maze and its answer.

import type { Outcome } from "../engine/protocol";
import { type Cell, EAST, fixedEnds, has, type Maze, position, SOUTH, WALL } from "../model/maze";
import { featureKind, groundAt } from "../model/terrain";
import { amount } from "../words";

export interface Scene extends Pick<Outcome, "route" | "heat" | "distances" | "illustration"> {
  maze: Maze;
  /** Those that the question ignores. They are still there, and take no wall. */
  idleGoals?: readonly Cell[];
}

/** By the numbers that the engine gives them. */
export const HIGHLIGHTS = [
  undefined,
  { name: "can be reached", colour: "route", strength: 0.2, sign: "·" },
  { name: "parts the ends", colour: "goal", strength: 0.8, sign: "×" },
  { name: "white", colour: "coin", strength: 0.1, sign: "○" },
  { name: "black", colour: "faint", strength: 0.3, sign: "●" },
  { name: "dead end", colour: "mark", strength: 0.25, sign: "×" },
  { name: "bottleneck", colour: "heat", strength: 0.7, sign: "!" },
] as const;

/** How strongly each cell is tinted, from 0 to 100. */
export interface Shades {
  colour: "heat" | "mud";
  strengths: Uint8Array;
}

const strengthsOf = new WeakMap<object, Uint8Array>();

/** By the answer if it has a number for each cell, and else by cost. The least still differs clearly from none. */
export function shadesOf({ maze, heat, distances }: Scene): Shades | undefined {
  const values = heat ?? distances ?? maze.costs;
  if (!values) return undefined;
  let strengths = strengthsOf.get(values);
  if (!strengths) {
    const [least, most] = heat ? [0, 100] : range(values);
    const strength = (value: number) => {
      const isBare = value === Infinity || (value === least && !distances);
      return isBare ? 0 : 12 + 88 * ((value - least) / (most - least || 1));
    };
    strengths = Uint8Array.from(values, strength);
    strengthsOf.set(values, strengths);
  }
  return { colour: values === maze.costs ? "mud" : "heat", strengths };
}

/** The least and the most of those that are finite. */
export function range(values: Iterable<number>): [least: number, most: number] {
  let [least, most] = [Infinity, 0];
  for (const value of values) if (value < Infinity) [least, most] = [Math.min(least, value), Math.max(most, value)];
  return [least, most];
}

const WAYS: Record<string, string> = { "^": "up", v: "down", "<": "left", ">": "right" };

export function describe({ maze, heat, distances, illustration }: Scene, cell: Cell): string {
  const [{ via, at, loop }, { cost, reward, feature }] = [maze.rules, groundAt(maze, cell)];
  const [isOpen, distance] = [!has(maze, cell, WALL), distances?.[cell]];
  const facts = [
    !isOpen && "wall",
    ...fixedEnds(maze).filter((end) => maze.ends[end].includes(cell)),
    via.includes(cell) && "to pass",
    ...at.filter(([other]) => other === cell).map(([, number]) => `number ${number}${loop ? ", set aside" : ""}`),
    cost !== 1 && `costs ${amount(cost)}`,
    reward > 0 && `gives ${amount(reward)}`,
    feature && `${featureKind(feature)} ${WAYS[feature] ?? feature.replace("*", "")}`.trim(),
    has(maze, cell, EAST) && "thin wall to the right",
    has(maze, cell, SOUTH) && "thin wall below",
    HIGHLIGHTS[illustration?.highlights[cell] ?? 0]?.name,
    heat && isOpen && `on ${heat[cell]} % of the routes`,
    distance !== undefined && isOpen && (distance < Infinity ? `distance ${amount(distance)}` : "out of reach"),
  ];
  return [position(maze, cell), ...facts].filter(Boolean).join(" · ");
}
