import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";

const YARD = "S..X .X.. ...D";

test("the slider asks for T, and gets the route or the reason", async ({ app, page }) => {
  await app.open(YARD, { kind: "exact" });
  const slider = page.getByRole("slider");
  await slider.fill("7");
  await expect(app.headline).toHaveText("Yes: a route of 7 steps");
  await expect(page.locator("#moves")).toHaveText("DDRRURD");
  await expect(page.locator("#lengths-text")).toHaveText("Lengths with a route: 5; 7");
  await expect(slider).toHaveAttribute("aria-valuetext", "7 steps: has a route");
  await slider.press("ArrowLeft");
  await expect(app.headline).toHaveText("No route of 6 steps");
  await expect(app.detail).toContainText("odd number of steps");
  await expect(slider).toHaveAttribute("aria-valuetext", "6 steps: no route");
  await app.button("Next shorter length with a route").click();
  await expect(page.getByLabel("Steps T")).toHaveValue("5");
  await expect(app.button("Next shorter length with a route")).toBeDisabled();
});

test("the route is drawn, and it and the lengths follow each edit", async ({ app, page }) => {
  await app.open(YARD, { kind: "exact", steps: 7 });
  const isOnRoute = async (row: number, column: number) =>
    page.getByRole("application").evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        const [red, , blue] = canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data;
        return blue > red + 100;
      },
      (await app.grid())(row, column),
    );
  await app.settled();
  expect([await isOnRoute(1, 0), await isOnRoute(0, 1)]).toEqual([true, false]);
  await app.drag([1, 3]);
  await expect(app.headline).toHaveText("No route of 7 steps");
  await expect(page.locator("#lengths-text")).toHaveText("Lengths with a route: 5");
  expect(await isOnRoute(1, 0)).toBe(false);
});

test("the reason for a no is shown on the board", async ({ app, page }) => {
  for (const [maze, asked, caption, cell, told] of [
    [mazeOf("S.X. ..XD"), {}, "the wall that parts them", [0, 2], "wall · parts the ends"],
    [mazeOf("S.. ... ..D"), { kind: "exact", steps: 5 }, "5 white and 4 black", [0, 1], "black"],
    [mazeOf("S..D X.XX X..X", { via: [10] }), {}, "the dead end", [0, 1], "bottleneck"],
  ]) {
    await app.open(maze, asked);
    await expect(page.locator("#shown-why")).toContainText(caption);
    await page.mouse.move(...(await app.grid())(...cell));
    await expect(page.locator("#readout")).toHaveText(`${cell} · ${told}`);
  }
});

test("shortest, longest, and the count with its heat map", async ({ app, page }) => {
  await app.open("S... .... .... ...D");
  await expect(app.headline).toHaveText("Shortest: 6 steps");
  await app.choose("Longest");
  await expect(app.headline).toHaveText("Longest: 14 steps");
  await app.choose("How many");
  await expect(app.headline).toHaveText("184 routes");
  await expect(page.locator("#lengths")).toBeHidden();
  await page.getByLabel("Only routes of").check();
  await page.getByLabel("Steps T").fill("6");
  await expect(app.headline).toHaveText("20 routes of 6 steps");
  await expect(page.locator("#heat-legend")).toBeVisible();
  await page.mouse.move(...(await app.grid())(1, 1));
  await expect(page.locator("#readout")).toHaveText("1,1 · on 60 % of the routes");
});

test("a large count keeps all its digits", async ({ app }) => {
  await app.open(`S${".".repeat(9)} ${`${".".repeat(10)} `.repeat(8)}${".".repeat(9)}D`, { kind: "count" });
  await expect(app.headline).toHaveText("About 4.10 × 10¹⁹ routes");
  await expect(app.detail).toContainText("41,044,208,702,632,496,804");
});

test("the next route comes, and the last is announced as it is shown", async ({ app, page }) => {
  await app.open("S.. ..D");
  await app.button("Other routes").click();
  const routes = [];
  for (const [index, steps] of [3, 3, 3, 5].entries()) {
    await expect(app.headline).toHaveText(`Route ${index + 1}: ${steps} steps`);
    routes.push(await page.locator("#moves").textContent());
    if (index < 3) await app.button("Next route").click();
  }
  expect(routes.toSorted()).toEqual(["DRR", "DRURD", "RDR", "RRD"]);
  await expect(app.detail).toHaveText("This is the last route.");
  await expect(app.button("Next route")).toBeDisabled();
  await app.button("Previous").click();
  await expect(app.headline).toHaveText("Route 3: 3 steps");
});

test("each rule changes the count", async ({ app }) => {
  await app.open("S.. ... ..D", { kind: "count" });
  for (const [rule, count] of [
    ["Enter every open cell", "2 routes"],
    ["End anywhere", "8 routes"],
    ["Start anywhere", "40 routes"],
    ["Loop back to the start", "No route"],
    ["Enter every open cell", "13 routes"],
  ]) {
    await app.choose(rule);
    await expect(app.headline).toHaveText(count);
  }
  await app.open(mazeOf("S.. ..D", { via: [2, 3] }), { kind: "count" });
  await expect(app.headline).toHaveText("1 route");
  await app.choose("Pass the ◆ cells in order");
  await expect(app.headline).toHaveText("No route");
});

test("a free end may lie under a wall, which opens when the end comes back", async ({ app }) => {
  await app.open(mazeOf("S.. ..D", { freeStart: true }), { kind: "longest" });
  await app.drag([0, 0]);
  await expect(app.headline).toHaveText("Longest: 4 steps");
  await app.choose("Start anywhere");
  await app.expectMaze("S.. ..D");
});

test("the replay of the search is one click away, and runs", async ({ app, page }) => {
  await app.open(YARD, { kind: "exact", steps: 7 });
  await app.button("Replay search").click();
  const replay = page.frameLocator("#replay iframe");
  await expect(replay.locator("#question")).toContainText("7");
  await expect(replay.getByRole("radio")).toHaveCount(7);
});
