// What open cells cost and give, and what stands on them.

import type { Cell, Maze } from "./maze";

export const MAX_COST = 1e100;
export const MAX_REWARD = 2 ** 32 - 1;

/** In the order in which a click turns them. */
export const ARROWS = { ">": [0, 1], v: [1, 0], "<": [0, -1], "^": [-1, 0] } as const;
export const GRIP = "*";

/** `v` is an arrow. */
export const KEY_LETTERS = "abcdefghijklmnopqrstuwxyz";

/** The terrain of one cell. */
export interface Ground {
  readonly cost: number;
  readonly reward: number;
  /** One character, or none. */
  readonly feature: string;
}

export const FLOOR: Ground = { cost: 1, reward: 0, feature: "" };

export function groundAt({ costs, rewards, features }: Maze, cell: Cell): Ground {
  const code = features?.[cell];
  return { cost: costs?.[cell] ?? 1, reward: rewards?.[cell] ?? 0, feature: code ? String.fromCharCode(code) : "" };
}

export function featureKind(feature: string): "arrow" | "grip" | "key" | "door" | undefined {
  if (feature in ARROWS) return "arrow";
  if (feature === GRIP) return "grip";
  if (!feature || !KEY_LETTERS.includes(feature.toLowerCase())) return undefined;
  return KEY_LETTERS.includes(feature) ? "key" : "door";
}

const kindsIn = new WeakMap<Uint8Array, Set<ReturnType<typeof featureKind>>>();

export function hasFeature({ features }: Maze, kind: ReturnType<typeof featureKind>): boolean {
  if (!features) return false;
  const kinds =
    kindsIn.get(features) ?? new Set([...new Set(features)].map((code) => featureKind(String.fromCharCode(code))));
  kindsIn.set(features, kinds);
  return kinds.has(kind);
}

/** Returns the same maze if it changes nothing. */
export function withGround(maze: Maze, cells: readonly Cell[], { cost, reward, feature }: Partial<Ground>): Maze {
  const size = maze.cells.length;
  const painted = <Plane extends Float64Array | Uint32Array | Uint8Array>(
    plane: Plane | undefined,
    type: new (length: number) => Plane,
    bare: number,
    value: number | undefined,
  ) => {
    if (value === undefined || cells.every((cell) => (plane?.[cell] ?? bare) === value)) return plane;
    const copy = new type(size);
    if (plane) copy.set(plane);
    else copy.fill(bare);
    for (const cell of cells) copy[cell] = value;
    return value === bare && copy.every((entry) => entry === bare) ? undefined : copy;
  };
  const costs = painted(maze.costs, Float64Array, 1, cost);
  const rewards = painted(maze.rewards, Uint32Array, 0, reward);
  const features = painted(maze.features, Uint8Array, 0, feature === "" ? 0 : feature?.charCodeAt(0));
  const isSame = costs === maze.costs && rewards === maze.rewards && features === maze.features;
  return isSame ? maze : { ...maze, costs, rewards, features };
}

/** Cells with the same feature cost and give the same, since a saved maze has one mark for them. */
export function groundWith(maze: Maze, feature: string): Ground {
  const other = feature ? (maze.features?.indexOf(feature.charCodeAt(0)) ?? -1) : -1;
  return other < 0 ? { ...FLOOR, feature } : groundAt(maze, other);
}
