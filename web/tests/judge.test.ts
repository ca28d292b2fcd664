import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Native } from "../driver/native";
import { test } from "../driver/page";

test("a pasted batch of exact steps is answered, and a case opens in the editor", async ({ app, page }) => {
  await app.visit("explore");
  await app.give("paste", readFileSync("../docs/examples/bone.in"));
  await expect(page.locator("#judge-cases button")).toHaveText(["Case 1 NO", "Case 2 YES", "Case 3 YES"]);
  await app.button("Case 1 NO").click();
  await app.expectMaze("S... .X.D");
  await expect(app.headline).toHaveText("No route of 6 steps");
  await app.button("Judge input").click();
  await app.button("Case 2 YES").click();
  await expect(app.headline).toHaveText("Yes: a route of 6 steps");
});

test("a typed batch of 0/1 squares is answered, also where a corner is a wall", async ({ app, page }) => {
  await app.visit("explore");
  await app.button("Judge input").click();
  await page.getByLabel("The input").fill("2\n2\n0 1\n1 1\n2\n1 0\n1 1\n");
  await expect(page.locator("#judge-summary")).toHaveText("2 cases · 1 YES · 1 NO");
  await app.button("Case 1 NO").click();
  await expect(app.detail).toHaveText("The start 0,0 is in a wall.");
  await app.button("Judge input").click();
  await app.button("Case 2 YES").click();
  await app.expectMaze("SX .D");
});

test("a fault names its line, and loses no answer before it", async ({ app, page }) => {
  await app.visit("explore");
  await app.give("paste", "1 2 1\nSD\n2 2 2\nS?\n.D\n");
  await expect(page.locator("#judge-fault")).toContainText(/^Line 4: .*S\?/);
  await expect(page.locator("#judge-summary")).toHaveText("1 case · 1 YES · the rest is not answered");
});

test("a long batch gives the command line's output, and any case can be reached", async ({ app, page, context }) => {
  const native = new Native("debug");
  const mazes = Array.from({ length: 20 }, (_, seed) => native.run(`gen maze --size 6x7 --seed ${seed}`));
  const batch = Array.from({ length: 5000 }, (_, index) => `6 7 ${index % 37}\n${mazes[index % 20]}`).join("");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.visit("explore");
  await app.give("drop", batch, "many.in");
  await expect(page.locator("#judge-summary")).toHaveText(/^5,000 cases.* NO$/);
  await app.button("Copy the output").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(native.run("judge", batch));
  await page.getByLabel("Show from case").fill("4999");
  await page.getByRole("button", { name: "Case 5000" }).click();
  await app.expectMaze(mazes[19]);
});
