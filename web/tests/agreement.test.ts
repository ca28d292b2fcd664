// The page against the command line, on seeded mazes. WebAssembly has 32-bit addresses and none of the x86 paths.

import { expect } from "@playwright/test";
import { Native } from "../driver/native";
import { linkOf, mazeOf, test } from "../driver/page";
import { commandLine } from "../src/model/command";
import { position } from "../src/model/maze";
import { question } from "../src/model/question";

const native = new Native("debug");

const SHAPES = [
  "5x6 --scattered 0.15",
  "8x8 --scattered 0.2",
  "12x12 --scattered 0.2",
  "11x11 --rooms 3",
  "15x21 --corridors 0.2",
  "4x70 --scattered 0.1",
  "11x11 --scattered 0",
];

const RULES = [
  ([a, b]) => ({ via: [a, b] }),
  ([a, b]) => ({ via: [b, a], inOrder: true }),
  ([a]) => ({ at: [[a, 6]], freeStart: true }),
  () => ({ freeGoal: true }),
  () => ({ freeStart: true, freeGoal: true, allCells: true }),
  () => ({ loop: true, freeStart: true }),
  () => ({ moves: "DR" }),
  () => ({ moves: "knight", maxSteps: 7 }),
];

function settingsOf(maze): string {
  const { via, inOrder, at, freeStart, freeGoal, allCells, loop, moves, maxSteps } = maze.rules;
  const lines = [
    ...via.map((cell) => `via ${position(maze, cell)}`),
    ...at.map(([cell, steps]) => `at ${position(maze, cell)}=${steps}`),
    ...Object.entries({ "in-order": inOrder, "from any": freeStart, "to any": freeGoal, "all-cells": allCells, loop })
      .filter(([, isSet]) => isSet)
      .map(([line]) => line),
    `move-set ${moves}`,
    maxSteps ? `max-steps ${maxSteps}` : "",
  ];
  return lines.join("\n");
}

const cases = [...SHAPES.map((shape) => [shape, () => ({})]), ...RULES.map((rules) => ["5x6 --scattered 0.12", rules])];

for (const [seed, [shape, rulesFor]] of cases.entries()) {
  test(`seed ${seed}, ${shape}`, async ({ app, page }) => {
    const bare = native.run(`gen maze --size ${shape} --seed ${seed}`);
    const floor = [...bare.replaceAll("\n", "").matchAll(/\./g)].map(({ index }) => index);
    const maze = mazeOf(bare, rulesFor([floor[7], floor[16]]));
    const text = `${bare}\n${settingsOf(maze)}`;
    await app.visit("explore");

    const ask = async (kind, steps = 0) => {
      const asked = question(kind, steps);
      const words = commandLine({ maze, question: asked }).replace(/^mazewalk (\w+) maze.txt/, "$1");
      const expected = JSON.parse(native.run(`${words} --json`, text));
      await app.follow(linkOf(maze, asked));
      await app.settled();
      await expect(page.locator("#answer")).toHaveAttribute("data-tone", expected.answer);
      const shown = (await page.locator("#answer").textContent()).replaceAll(",", "");
      if (expected.answer === "yes")
        expect(shown).toMatch(new RegExp(`\\b${expected.count ?? `${expected.steps} step`}`));
      return { ...expected, words };
    };

    await ask("count");
    const [shortest, longest] = [await ask("shortest"), await ask("longest")];
    const [least, most] = [shortest.steps ?? 8, longest.steps ?? 12];
    for (const steps of [least + 1, least + 2, most - 2, most + 2]) await ask("exact", Math.max(0, steps));
    const summary = (await page.locator("#lengths-text").textContent()).replace("Lengths with a route: ", "");
    const lengths = native.run(shortest.words.replace("shortest", "lengths"), text);
    expect(shortest.answer === "no" ? "none" : lengths.replace(/^yes: /, "").trim()).toBe(summary);
  });
}
