import { expect } from "@playwright/test";
import { Native } from "../driver/native";
import { linkOf, mazeOf, test } from "../driver/page";
import { emptyMaze } from "../src/model/maze";

/** Far beyond where longest routes are proven. */
const hardMaze = () => mazeOf(new Native("debug").run("gen maze --size 300x300 --scattered 0.28 --seed 1"));

test("long work shows its best so far, stops as unknown, keeps what it knew, and goes on", async ({ app, page }) => {
  await app.open(hardMaze(), { kind: "longest" });
  await expect(app.headline).toHaveText(/^Best so far: \d\d,\d\d\d steps$/);
  await expect(app.detail).toHaveText(/^Still searching for a longer route\. None has more than [\d,]+ steps\.$/);
  // The second click must not start it again.
  await app.button("Stop").dblclick();
  await expect(page.locator("#answer")).toHaveAttribute("data-tone", "unknown");
  await expect(app.detail).toHaveText(/^Stopped before it was decided\. A longer route may exist\. None has more than/);
  const known = [await app.headline.textContent(), await app.detail.textContent()];

  // Neither another question nor an edit that is undone loses the best route.
  await app.choose("Shortest");
  await expect(app.headline).toHaveText(/^Shortest/);
  await app.drag([150, -3], [150, 302]);
  await app.button("Undo").click();
  await app.choose("Longest");
  await expect(app.headline).toHaveText(known[0]);
  await expect(app.detail).toHaveText(known[1]);

  // That route answers for its own length at once, and the lengths do not deny it.
  await app.choose("Exactly T");
  await page.getByLabel("Steps T").fill(known[0].replace(/\D/g, ""));
  await expect(app.headline).toHaveText(known[0].replace("Best so far:", "Yes: a route of"));
  await expect(page.locator("#lengths-text")).toHaveText(/^So far [1-9][\d,]* lengths? with a route/);

  await app.choose("Longest");
  await app.button("Go on").click();
  await expect(app.detail).toContainText("Still searching");
});

test("a length that was not decided is open, and never a no", async ({ app, page }) => {
  await app.open(hardMaze(), { kind: "longest" });
  await expect(app.headline).toHaveText(/^Best so far: \d\d,\d\d\d steps$/);
  await app.button("Stop").click();
  // T is the bound. The slider and Stop act in one go, so the engine cannot answer in between.
  const steps = Number((await app.detail.textContent()).replace(/\D/g, ""));
  await app.choose("Exactly T");
  await expect(app.button("Stop")).toBeVisible();
  await page.getByRole("slider").evaluate((slider: HTMLInputElement, steps) => {
    slider.valueAsNumber = steps;
    slider.dispatchEvent(new Event("input"));
    document.getElementById("stop").click();
  }, steps);
  await expect(app.headline).toHaveText("Unknown");
  await expect(page.locator("#answer")).toHaveAttribute("data-tone", "unknown");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /still open$/);
});

test("a count that cannot fit in memory is unknown", async ({ app }) => {
  await app.open(emptyMaze(40, 40), { kind: "count" });
  await expect(app.headline).toHaveText("Unknown");
  await expect(app.detail).toContainText("memory");
});

test("an edit ends the work before it, whose answer is never shown again", async ({ app, page }) => {
  const maze = hardMaze();
  await app.open(maze, { kind: "longest" });
  await expect(app.headline).toHaveText(/^Best so far: \d\d,\d\d\d steps$/);
  await page.evaluate(() => {
    const [board, headline] = [document.getElementById("board"), document.getElementById("headline")];
    window.shown = new Set();
    const note = () => board.ariaLabel.includes("2 rows") && window.shown.add(headline.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await app.follow(linkOf(mazeOf("S.. ..D"), { kind: "longest" }));
  await expect(app.headline).toHaveText("Longest: 5 steps");
  await app.settled();
  const shown = await page.evaluate(() => [...window.shown]);
  expect(shown.filter((text) => text !== "Working…")).toEqual(["Longest: 5 steps"]);
});

test("the maze can be drawn on while the engine is busy", async ({ app }) => {
  await app.open(hardMaze(), { kind: "longest" });
  await expect(app.headline).toHaveText(/^Best so far/);
  await app.choose("Erase");
  await app.drag([150, -3], [150, 302]);
  await app.choose("Wall");
  await app.drag([150, -3], [150, 302]);
  await expect(app.headline).toHaveText("No route");
});
