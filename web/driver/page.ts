// The built page as the tests and the benchmark drive it.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { preview } from "vite";
import { fromLink, toLink } from "../src/model/link";
import { emptyMaze, type Maze, type Rules, WALL } from "../src/model/maze";
import { fromPuzzleLink, type Puzzle, type PuzzleKind, puzzleOn, toPuzzleLink } from "../src/model/puzzle";
import { type Question, question, type Task } from "../src/model/question";
import { type Ground, withGround } from "../src/model/terrain";

/** A digit is a coin of that worth. */
const TERRAIN: Record<string, Partial<Ground>> = { "~": { cost: 5 }, ":": { cost: 2 } };

/** A maze in the `. X S D` form, with its rows apart by spaces or lines. It has the terrain of `TERRAIN`, and features. */
export function mazeOf(text: string, rules: Partial<Rules> = {}): Maze {
  const rows = text.trim().split(/\s+/);
  const [blank, symbols] = [emptyMaze(rows.length, rows[0]?.length ?? 0), [...rows.join("")]];
  const cells = Uint8Array.from(symbols, (symbol) => (symbol === "X" ? WALL : 0));
  const all = (wanted: string) => symbols.flatMap((symbol, cell) => (symbol === wanted ? cell : []));
  const maze = { ...blank, cells, ends: { start: all("S"), goal: all("D") }, rules: { ...blank.rules, ...rules } };
  const ground = (symbol: string) =>
    /\d/.test(symbol) ? { reward: Number(symbol) } : (TERRAIN[symbol] ?? { feature: symbol });
  const marks = [...new Set(symbols)].filter((symbol) => !".XSD".includes(symbol));
  return marks.reduce<Maze>((laid, symbol) => withGround(laid, all(symbol), ground(symbol)), maze);
}

/** A character for each cell: `.` for a blank, `X` for a wall, and otherwise its clue. */
export function puzzleOf(kind: PuzzleKind, text: string): Puzzle {
  const clues = [...text.replace(/\s/g, "")].map((symbol, cell) => [cell, symbol.replace(/[.X]/, "")] as const);
  return puzzleOn(mazeOf(text.replace(/[^X\s]/g, ".")), kind, clues);
}

export function linkOf(maze: Maze, asked: Partial<Question> = {}): string {
  return toLink({ maze, question: { ...question("shortest", 0), ...asked } });
}

export class App {
  readonly headline: Locator;
  readonly detail: Locator;
  readonly board: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.headline = page.locator("main:not([hidden]) .verdict h2");
    this.detail = page.locator("main:not([hidden]) :is(#detail, #play-detail)");
    this.board = page.locator("main:not([hidden]) .stage canvas");
  }

  /** Loads the page afresh. */
  async visit(link = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(link ? `${this.site}#${link}` : this.site);
    await expect(this.page.locator("main:visible h2").first()).not.toHaveText("Loading…");
  }

  async open(maze: Maze | string, asked?: Partial<Question>): Promise<void> {
    await this.visit(linkOf(typeof maze === "string" ? mazeOf(maze) : maze, asked));
  }

  async play(kind: PuzzleKind, text: string, steps = 0): Promise<void> {
    await this.visit(toPuzzleLink({ ...puzzleOf(kind, text), steps }));
    await this.settled();
  }

  /** The puzzle in the address. */
  async puzzle(): Promise<Puzzle> {
    return fromPuzzleLink(await this.page.evaluate(() => location.hash.slice(1))).puzzle;
  }

  /** The keys are apart by spaces. */
  async press(keys: string): Promise<void> {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Follows a link without loading the page again. */
  async follow(link: string): Promise<void> {
    await this.page.evaluate((hash) => {
      history.replaceState(null, "", "#");
      return new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(null), { once: true });
        location.hash = hash;
      });
    }, link);
  }

  async settled(): Promise<void> {
    await expect(this.page.locator("body")).toHaveAttribute("data-busy", "false");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(name: string): Promise<void> {
    await this.page.getByLabel(name, { exact: true }).filter({ visible: true }).click();
  }

  /** The task in the address, which may lag a moment behind an edit. */
  async task(): Promise<Task | undefined> {
    const hash = await this.page.evaluate(() => location.hash);
    return hash.includes("&ask=") ? fromLink(hash.slice(1)) : undefined;
  }

  async expectMaze(expected: Maze | string): Promise<void> {
    const maze = typeof expected === "string" ? mazeOf(expected) : expected;
    await expect.poll(async () => (await this.task())?.maze).toEqual(maze);
  }

  /** Where the middle of each cell is on the screen, while the whole maze is in view. Fractions lie in between. */
  async grid(): Promise<(row: number, column: number) => [x: number, y: number]> {
    const { board } = this;
    // By then the board shows all that was done before.
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    await board.scrollIntoViewIfNeeded();
    const [box, label] = [await board.boundingBox(), await board.getAttribute("aria-label")];
    const [rows = 0, columns = 0] = label?.match(/\d+/g)?.map(Number) ?? [];
    if (!box) throw new Error("the maze is not shown");
    const fitting = Math.min((box.width - 44) / columns, (box.height - 44) / rows, 84);
    const side = fitting >= 8 ? Math.floor(fitting) : fitting;
    return (row, column) => [
      box.x + box.width / 2 + (column + 0.5 - columns / 2) * side,
      box.y + box.height / 2 + (row + 0.5 - rows / 2) * side,
    ];
  }

  /** Presses the mouse on the first cell, and lifts it on the last. */
  async drag(...cells: [row: number, column: number][]): Promise<void> {
    const at = await this.grid();
    for (const [index, cell] of cells.entries()) {
      await this.page.mouse.move(...at(...cell));
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Pastes or drops text, or a file of that name, where the focus is. */
  async give(how: "paste" | "drop", content: string | Buffer, name?: string): Promise<void> {
    const given = { how, name, base64: Buffer.from(content).toString("base64") };
    await this.page.evaluate(({ how, name, base64 }) => {
      const [data, bytes] = [new DataTransfer(), Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))];
      if (name) data.items.add(new File([bytes], name));
      else data.setData("text/plain", new TextDecoder().decode(bytes));
      const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.activeElement?.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    }, given);
  }

  async save(format: "text" | "SVG" | "PNG"): Promise<Buffer> {
    await this.button("Save or share").click();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(`Save ${format}`).click()]);
    await this.button("Close").click();
    return readFile(await download.path());
  }
}

/** Each test gets the page under a sub-path, and fails on an error in it or a request beyond its own files. */
export const test = base.extend<{ app: App }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await preview({ base: "/some/folder/", preview: { host: "127.0.0.1", port: 0 } });
      await use(server.resolvedUrls?.local[0] ?? "");
      await server.close();
    },
    { scope: "worker" },
  ],
  app: async ({ page, context, site }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => request.url().startsWith(site) || faults.push(`request for ${request.url()}`));
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await use(new App(page, site));
    expect(faults).toEqual([]);
  },
});
