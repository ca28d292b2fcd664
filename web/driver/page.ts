// The built page as the tests and the benchmark drive it.

import { readFile } from "node:fs/promises";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { preview } from "vite";
import { fromLink, toLink } from "../src/model/link";
import { emptyMaze, type Maze, type Rules, WALL } from "../src/model/maze";
import { type Question, question, type Task } from "../src/model/question";

/** A maze in the `. X S D` form, with its rows apart by spaces or lines. */
export function mazeOf(text: string, rules: Partial<Rules> = {}): Maze {
  const rows = text.trim().split(/\s+/);
  const [blank, symbols] = [emptyMaze(rows.length, rows[0]?.length ?? 0), rows.join("")];
  const cells = Uint8Array.from(symbols, (symbol) => (symbol === "X" ? WALL : 0));
  return {
    ...blank,
    cells,
    start: symbols.indexOf("S"),
    goal: symbols.indexOf("D"),
    rules: { ...blank.rules, ...rules },
  };
}

export function linkOf(maze: Maze, asked: Partial<Question> = {}): string {
  return toLink({ maze, question: { ...question("shortest", 0), ...asked } });
}

export class App {
  readonly headline: Locator;
  readonly detail: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.headline = page.locator("#headline");
    this.detail = page.locator("#detail");
  }

  /** Loads the page afresh. */
  async visit(link = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(link ? `${this.site}#${link}` : this.site);
    await expect(this.headline).not.toHaveText("Loading…");
  }

  async open(maze: Maze | string, asked?: Partial<Question>): Promise<void> {
    await this.visit(linkOf(typeof maze === "string" ? mazeOf(maze) : maze, asked));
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
    return hash ? fromLink(hash.slice(1)) : undefined;
  }

  async expectMaze(expected: Maze | string): Promise<void> {
    const maze = typeof expected === "string" ? mazeOf(expected) : expected;
    await expect.poll(async () => (await this.task())?.maze).toEqual(maze);
  }

  /** Where the middle of each cell is on the screen, while the whole maze is in view. Fractions lie in between. */
  async grid(): Promise<(row: number, column: number) => [x: number, y: number]> {
    const board = this.page.locator("#board");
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

  /** Pastes or drops text, or a file of that name. */
  async give(how: "paste" | "drop", content: string | Buffer, name?: string): Promise<void> {
    const given = { how, name, base64: Buffer.from(content).toString("base64") };
    await this.page.evaluate(({ how, name, base64 }) => {
      const [data, bytes] = [new DataTransfer(), Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))];
      if (name) data.items.add(new File([bytes], name));
      else data.setData("text/plain", new TextDecoder().decode(bytes));
      const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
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
