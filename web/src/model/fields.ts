// The fields of a link: the version, the checksum and the walls, which tasks and puzzles have alike.

import { type Cell, cellAt, EAST, emptyMaze, type Grid, has, MAX_STEPS, SOUTH, WALL } from "./maze";

const VERSION = "2";

const PLANES = { east: EAST, south: SOUTH, walls: WALL } as const;

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** The part of a link after `#`. Each field is `key` or `key=value`, and those that are false are left out. */
export function written(grid: Grid, fields: (string | false | undefined)[]): string {
  const planes = Object.entries(PLANES).map(([key, bit]) => {
    const digits = packed(grid, bit);
    return (bit === WALL || /[^A]/.test(digits)) && `${key}=${digits}`;
  });
  const text = [`v=${VERSION}`, `size=${grid.rows}x${grid.columns}`, ...fields, ...planes].filter(Boolean).join("&");
  return `${text}&sum=${checksum(new URLSearchParams(text))}`;
}

/** FNV-1a, which any one changed character changes. It is of the values, as a mail program may escape their signs. */
function checksum(fields: URLSearchParams): string {
  let sum = 0x811c9dc5;
  for (const [key, value] of fields) {
    const text = key === "sum" ? "" : `${key}=${value}&`;
    for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  }
  return (sum >>> 0).toString(16).padStart(8, "0");
}

/** What follows the `#`, if the text is a link of this page or of a copy of it. */
export function linkIn(text: string): string | undefined {
  return /^\s*<?(?:\S*#)?(v=\d+&[^\s>]*)>?\s*$/.exec(text)?.[1];
}

/** Each method throws an error that says what is wrong with the link. */
export class Fields {
  readonly isOfVersion1: boolean;
  readonly grid: Grid;
  readonly #fields: URLSearchParams;
  readonly #unread: Set<string>;

  constructor(link: string) {
    this.#fields = new URLSearchParams(link);
    this.#unread = new Set(this.#fields.keys());
    const version = this.optional("v") ?? fail("it holds no maze");
    this.isOfVersion1 = version === "1";
    if (!this.isOfVersion1 && version !== VERSION) {
      fail(`it is of version ${excerpt(version)}, and this page reads versions 1 and ${VERSION}`);
    }
    // What comes last has a known length, so a link that was cut short anywhere is refused.
    const last = this.text(this.isOfVersion1 ? "walls" : "sum");
    if (!this.isOfVersion1 && last !== checksum(this.#fields)) {
      fail(last.length < 8 ? "it was cut short" : "it was changed on its way, since its checksum does not fit");
    }
    this.text("walls");
    const [rows = 0, columns = 0] = numbers("size", this.text("size"), /^(\d+)x(\d+)$/);
    this.grid = { rows, columns, cells: emptyMaze(rows, columns).cells };
    for (const [key, bit] of Object.entries(PLANES)) {
      const digits = this.optional(key);
      if (digits !== undefined) unpack(this.grid, bit, key, digits);
    }
  }

  optional(key: string): string | undefined {
    const values = this.#fields.getAll(key);
    this.#unread.delete(key);
    return values.length > 1 ? fail(`\`${key}\` is given twice`) : values[0];
  }

  text(key: string): string {
    return this.optional(key) ?? fail(`\`${key}\` is missing, so it may have been cut short`);
  }

  flag(key: string): boolean {
    const value = this.optional(key);
    return value ? fail(`\`${key}\` takes no value`) : value !== undefined;
  }

  count(key: string): number | undefined {
    const text = this.optional(key);
    return text === undefined ? undefined : numbers(key, text, /^(\d+)$/)[0];
  }

  list(key: string): string[] {
    return this.optional(key)?.split(";") ?? [];
  }

  cell(key: string, text: string): Cell {
    const [row = 0, column = 0] = numbers(key, text, /^(\d+),(\d+)$/);
    return cellAt(this.grid, row, column) ?? fail(`\`${key}\` names ${row},${column}, which is outside the maze`);
  }

  openCell(key: string, text: string): Cell {
    const cell = this.cell(key, text);
    return has(this.grid, cell, WALL) ? fail(`\`${key}\` names a wall`) : cell;
  }

  /** A list of `ROW,COLUMN:TEXT`. */
  labelled(key: string, shape: RegExp): [Cell, string][] {
    return this.list(key).map((text) => {
      const [, at = "", label = ""] = /^([^:]*):(.*)$/.exec(text) ?? [];
      return shape.test(label) ? [this.openCell(key, at), label] : cannotBe(key, text);
    });
  }

  /** Refuses any field that nothing has asked for. */
  finish(): void {
    for (const key of this.#unread) fail(`${excerpt(key)} means nothing here`);
  }
}

export function fail(cause: string): never {
  throw new Error(cause);
}

export function cannotBe(key: string, text: string): never {
  fail(`\`${key}\` cannot be ${excerpt(text)}`);
}

export function excerpt(text: string): string {
  return `\`${text.length > 40 ? `${text.slice(0, 40)}…` : text}\``;
}

function numbers(key: string, text: string, shape: RegExp): number[] {
  const found = shape.exec(text)?.slice(1).map(Number);
  return found?.every((number) => number <= MAX_STEPS) ? found : cannotBe(key, text);
}

function packed(grid: Grid, bit: number): string {
  let text = "";
  for (let first = 0; first < grid.cells.length; first += 6) {
    let digit = 0;
    for (let cell = first; cell < first + 6; cell++) digit = 2 * digit + Number(has(grid, cell, bit));
    text += DIGITS[digit];
  }
  return text;
}

function unpack({ cells, columns }: Grid, bit: number, key: string, text: string): void {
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
