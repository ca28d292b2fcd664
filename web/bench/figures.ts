// The figures of docs/benchmarks.md, as a user meets them: from an input event to what is on the screen.

import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { Native } from "../driver/native";
import { linkOf, mazeOf, test } from "../driver/page";
import type { Kind } from "../src/model/question";

const native = new Native("release");

const FRAME_MS = 1000 / 60;

function generated(shape: string, seed = 1): string {
  return native.run(`gen maze --size ${shape} --seed ${seed}`);
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? Number.NaN;
}

/** Arms a stopwatch that runs from the next such event until the page has drawn all its answers. */
async function stopwatch(page: Page, event: "hashchange" | "pointerdown" | "click"): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle((event) => {
    const elapsed = new Promise<number>((resolve) => {
      const start = ({ timeStamp }: Event) => {
        const observer = new MutationObserver(() => {
          if (document.body.dataset.busy === "true") return;
          observer.disconnect();
          requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        });
        observer.observe(document.body, { attributes: true });
      };
      addEventListener(event, start, { once: true, capture: true });
    });
    return { elapsed };
  }, event);
  return () => watch.evaluate(({ elapsed }) => elapsed);
}

test("the first load", async ({ app, context }) => {
  const bodies = new Map<string, Promise<Buffer>>();
  context.on("request", (request) => {
    const fetched = async () => Buffer.from(await (await fetch(request.url())).arrayBuffer());
    bodies.set(request.url(), fetched());
  });
  const kilobytes = async () => {
    const all = await Promise.all(bodies.values());
    return Math.round(all.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000);
  };
  for (const half of ["play", "explore"]) {
    bodies.clear();
    await app.visit(half);
    await app.settled();
    const first = await kilobytes();
    await app.save("text");
    console.log(`first load of ${half}: ${first} kB with gzip, and ${(await kilobytes()) - first} kB more for a file`);
  }
});

test("solving, beside the native program on one thread", async ({ app, page }) => {
  const jobs: [kind: Kind, shape: string][] = [
    ["longest", "79x79 --scattered 0.3"],
    ["longest", "100x100 --scattered 0.1"],
    ["longest", "79x79 --rooms 7"],
    ["longest", "111x111 --corridors 0.1"],
    ["count", "14x14 --scattered 0"],
    ["count", "24x24 --scattered 0.2"],
  ];
  await app.visit("explore");
  for (const [kind, shape] of jobs) {
    const text = generated(shape);
    const [inPage, natively]: [number[], number[]] = [[], []];
    for (let run = 0; run < 3; run++) {
      const began = performance.now();
      const expected = JSON.parse(native.run(`${kind} --threads 1 --json`, text));
      // The page shows the count, and then works out its heat map.
      if (kind === "count") native.run("count --by-cell --threads 1", text);
      natively.push(performance.now() - began);
      // Or the page would still know the answer.
      await app.follow(linkOf(mazeOf("SD")));
      await app.settled();
      const read = await stopwatch(page, "hashchange");
      await app.follow(linkOf(mazeOf(text), { kind }));
      inPage.push(await read());
      const shown = await page.locator("#answer").textContent();
      expect(shown?.replaceAll(",", "")).toContain(expected.count ?? `Longest: ${expected.steps} steps`);
    }
    const [ours, theirs] = [Math.min(...inPage), Math.min(...natively)];
    console.log(
      `${kind}, ${shape}: ${ours.toFixed(0)} ms, native ${theirs.toFixed(0)} ms, ${(ours / theirs).toFixed(2)}x`,
    );
  }
});

test("an edit of a 12x12 maze, to all its lengths on screen", async ({ app, page }) => {
  const times: number[] = [];
  for (const walls of [0, 0.1, 0.2, 0.3]) {
    await app.open(generated(`12x12 --scattered ${walls}`), { kind: "exact", steps: 40 });
    await app.settled();
    for (let edit = 1; edit <= 25; edit++) {
      const cell = 1 + ((edit * 59) % 142);
      const read = await stopwatch(page, "pointerdown");
      await app.drag([Math.floor(cell / 12), cell % 12]);
      times.push(await read());
      await expect(page.locator("#lengths-text")).toHaveText(/^Lengths with a route/);
      await app.button("Undo").click();
      await app.settled();
    }
  }
  const within = times.filter((time) => time <= 3 * FRAME_MS).length;
  const [median, ninth] = [0.5, 0.9].map((share) => quantile(times, share).toFixed(0));
  console.log(
    `edit to lengths: median ${median} ms, 90th percentile ${ninth} ms; ${within} of 100 within three frames`,
  );
});

test("a new puzzle, from the click to the board", async ({ app, page }) => {
  await app.visit("play");
  for (const side of ["6", "9"]) {
    await page.locator("#side").selectOption(side);
    for (const kind of ["Zip", "Fill", "Numbrix", "Hidato", "Flow"]) {
      await app.choose(kind);
      const medians = [];
      for (const level of ["Easy", "Hard"]) {
        await app.choose(level);
        const times = [];
        for (let run = 0; run < 5; run++) {
          await app.settled();
          const read = await stopwatch(page, "click");
          await app.button("New puzzle").click();
          times.push(await read());
        }
        medians.push(`${level} ${quantile(times, 0.5).toFixed(0)} ms`);
      }
      console.log(`${kind} ${side}x${side}, made and graded, at the median: ${medians.join(", ")}`);
    }
  }
});

test("painting on 200x200 while longest runs", async ({ app, page }) => {
  const maze = mazeOf(generated("200x200 --scattered 0.2"));
  // Under `shortest` each answer is there in a moment, so that nothing runs.
  for (const kind of ["shortest", "longest"] as const) {
    await app.open(maze, { kind });
    await app.choose("Erase");
    const at = await app.grid();
    const recorder = await page.evaluateHandle(() => {
      const record = { isOn: false, last: 0, frames: [] as number[] };
      const tick = (now: number) => {
        if (record.isOn) record.frames.push(now - record.last);
        record.last = now;
        requestAnimationFrame(tick);
      };
      requestAnimationFrame(tick);
      for (const event of ["pointerdown", "pointerup"]) {
        addEventListener(event, () => Object.assign(record, { isOn: event === "pointerdown" }));
      }
      return record;
    });
    const rows = [20, 50, 80, 110, 140, 170];
    for (const row of rows) {
      await page.waitForTimeout(2500);
      await expect(page.locator("body")).toHaveAttribute("data-busy", String(kind === "longest"));
      await page.mouse.move(...at(row, 10));
      await page.mouse.down();
      await page.mouse.move(...at(row, 190), { steps: 90 });
      await page.mouse.up();
    }
    const cells = maze.cells.slice();
    for (const row of rows) cells.fill(0, 200 * row + 10, 200 * row + 191);
    await app.expectMaze({ ...maze, cells });
    const frames = await recorder.evaluate((record) => record.frames);
    const mean = frames.reduce((sum, frame) => sum + frame) / frames.length;
    const figures = `mean ${mean.toFixed(1)} ms, 99th percentile ${quantile(frames, 0.99).toFixed(1)} ms`;
    console.log(`painting under ${kind}: no input lost; ${frames.length} frames, ${figures}`);
  }
});
