// The page must not say one thing and mean another. Those about Stop and the lengths are with the long work.

import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";

test("a notice goes with its maze", async ({ app, page }) => {
  await app.visit("explore");
  for (const leave of [
    () => app.drag([0, 1]),
    () => app.button("Undo").click(),
    () => page.getByRole("link", { name: "mazewalk" }).click(),
  ]) {
    await app.give("paste", "S..\n..D\n");
    await expect(page.locator("#notice")).toBeVisible();
    await app.choose("Longest");
    await expect(page.locator("#notice")).toBeVisible();
    await leave();
    await expect(page.locator("#notice")).toBeHidden();
  }
});

test("an end that is dragged onto a wall with the Pass tool adds no rule", async ({ app }) => {
  await app.open("SX.. ...D");
  await app.choose("Pass");
  await app.drag([0, 0], [0, 1]);
  await expect(app.button("Undo")).toBeDisabled();
  await app.drag([0, 0]);
  await app.expectMaze(mazeOf("SX.. ...D", { via: [0] }));
});

test("under Loop numbers are shown as set aside, and no more can be placed", async ({ app, page }) => {
  await app.open(mazeOf("S.. ..D", { at: [[1, 3]] }));
  await app.choose("Number");
  await app.choose("Loop back to the start");
  await expect(app.headline).toHaveText("Shortest: 4 steps");
  await expect(page.locator("#set-aside")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Number" })).toBeHidden();
  await app.drag([0, 2]);
  await page.mouse.move(...(await app.grid())(0, 1));
  await expect(page.locator("#readout")).toHaveText("0,1 · number 3, set aside");
  await app.choose("Loop back to the start");
  await app.expectMaze(mazeOf("S.. ..D", { at: [[1, 3]] }));
});

test("ticking the rules of Numbrix leaves the numbers as they were placed", async ({ app, page }) => {
  await app.open(
    mazeOf("S.. ... ..D", {
      at: [
        [0, 1],
        [2, 3],
        [8, 9],
      ],
    }),
    { kind: "solve" },
  );
  for (const rule of ["Enter every open cell", "Start anywhere", "End anywhere"]) await app.choose(rule);
  await expect(page.locator("#moves")).toHaveText("RRDLLDRR");
  await page.mouse.move(...(await app.grid())(0, 2));
  await expect(page.locator("#readout")).toHaveText("0,2 · number 3");
  await app.button("Play as Numbrix").click();
  expect((await app.puzzle()).clues.join()).toBe("1,,3,,,,,,9");
});

test("a Zip that is entered as numbers, or as cells to pass, is told apart and can be played", async ({
  app,
  page,
}) => {
  const cells = [2, 4, 6];
  for (const rules of [{ at: cells.map((cell, index) => [cell, index + 1]) }, { via: cells, inOrder: true }]) {
    await app.open(mazeOf("S.. ... ..D", { ...rules, allCells: true }), { kind: "solve" });
    await expect(page.locator("#likeness")).toContainText("If this is a Zip, that is not its answer");
    await app.button("Play as Zip").click();
    expect(await app.puzzle()).toMatchObject({ kind: "zip", clues: ["", "", "1", "", "2", "", "3", "", ""] });
  }
});

test("a file with several goals opens, and the nearest is found", async ({ app }) => {
  await app.visit("explore");
  await app.give("paste", "D...S.D\n..X....\n");
  await app.expectMaze("D...S.D ..X....");
  await expect(app.headline).toHaveText("Shortest: 2 steps");
  await app.choose("Longest");
  await expect(app.detail).toContainText("several starts or goals");
});
