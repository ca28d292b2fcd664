import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";

test("costs and coins are painted, and give the cheapest and the richest route", async ({ app, page }) => {
  await app.open("S..D ....", { kind: "cheapest" });
  await app.choose("Terrain");
  await app.drag([0, 1], [0, 2]);
  await app.expectMaze("S~~D ....");
  await expect(app.headline).toHaveText("Cheapest: a cost of 5");
  await app.choose("Richest");
  await expect(app.headline).toHaveText("Cannot be asked");
  await app.choose("Coin");
  await page.getByLabel("Worth of a coin").fill("3");
  await app.drag([1, 0], [1, 2]);
  await app.drag([1, 1]);
  await app.expectMaze("S~~D 3.3.");
  await expect(app.headline).toHaveText("Richest: a reward of 6");
});

test("arrows are laid along a drag, and turned by a tap", async ({ app }) => {
  await app.open("S...D");
  await app.choose("Terrain");
  await app.choose("Arrow");
  await app.drag([0, 3], [0, 1]);
  await app.expectMaze("S.<<D");
  await expect(app.headline).toHaveText("No route");
  for (const column of [2, 2, 3, 3, 3]) await app.drag([0, column]);
  await app.expectMaze("S..>D");
  await expect(app.headline).toHaveText("Shortest: 4 steps");
});

test("a door needs its key, and only then are there controls for keys", async ({ app, page }) => {
  await app.open("..S..D");
  await app.choose("Terrain");
  await app.choose("Door");
  await page.getByLabel("Letter").selectOption("b");
  await app.drag([0, 4]);
  await expect(app.headline).toHaveText("No route");
  await expect(page.getByLabel("Collect every key")).toBeHidden();
  await app.choose("Key");
  await app.drag([0, 0]);
  await expect(page.locator("#moves")).toHaveText("LLRRRRR");
  await expect(page.getByLabel("Collect every key")).toBeVisible();
  // With revisits there is no strip of lengths, but any T can be asked.
  await app.choose("Exactly T");
  await page.getByLabel("Steps T").fill("21");
  await expect(app.headline).toHaveText("Yes: a route of 21 steps");
  await expect(page.getByRole("slider")).toBeHidden();
});

test("each move set gives its own route", async ({ app, page }) => {
  await app.open("S.... ..... ...D.", { kind: "cheapest" });
  for (const [moves, headline] of [
    ["DR", "Cheapest: a cost of 5"],
    ["king", "Cheapest: a cost of 3"],
    ["octile", "Cheapest: a cost of 3.828427"],
    ["knight", "Cheapest: a cost of 3"],
    ["slide", "No route"],
  ]) {
    await page.locator("#move-set").selectOption(moves);
    await expect(app.headline).toHaveText(headline);
  }
  await app.choose("Terrain");
  await app.choose("Grip");
  await app.drag([0, 3]);
  await expect(page.locator("#moves")).toHaveText("RD");
  // Off the ice, grip is idle and no error.
  await page.locator("#move-set").selectOption("UDLR");
  await expect(app.headline).toHaveText("Cheapest: a cost of 5");
});

test("more rules and more ends change the answer", async ({ app, page }) => {
  await app.open("S.X.D ..X.. .....");
  await expect(app.headline).toHaveText("Shortest: 8 steps");
  await page.getByText("More rules").click();
  await page.getByLabel("Most steps").fill("7");
  await expect(app.headline).toHaveText("No route");
  await page.getByLabel("Walls to break").fill("1");
  await expect(app.headline).toHaveText("Shortest: 4 steps");
  await app.choose("Terrain");
  await app.choose("More goals");
  await app.drag([2, 0]);
  await expect(app.headline).toHaveText("Shortest: 2 steps");
  await app.choose("End on the edge");
  await expect(app.headline).toHaveText("Shortest: 1 step");
});

test("the map of distances has each cell's cost, and no controls for the goal", async ({ app, page }) => {
  await app.open(mazeOf("S~.X. ...XD", { loop: true }), { kind: "distances" });
  await expect(app.headline).toHaveText("6 cells within reach");
  const at = await app.grid();
  for (const [column, text] of [
    [1, "0,1 · costs 5 · distance 5"],
    [2, "0,2 · distance 4"],
    [4, "0,4 · out of reach"],
  ]) {
    await page.mouse.move(...at(0, column));
    await expect(page.locator("#readout")).toHaveText(text);
  }
  for (const control of ["End anywhere", "Loop back to the start", "Steps T"])
    await expect(page.getByLabel(control)).toBeHidden();
  expect(String(await app.save("SVG"))).toContain("<svg");
});

test("a file's terrain is named when it is opened", async ({ app, page }) => {
  await app.visit("explore");
  await app.button("Open").click();
  await page.getByText("Say how to read it").click();
  await page.getByLabel("Terrain and rules").fill("numbers cost");
  await page.getByLabel("The maze as text").fill("191\n191\n111\n");
  await page.getByRole("button", { name: /Open this maze/ }).click();
  await expect(app.headline).toHaveText("Cheapest: a cost of 4");
});

test("judge input takes a shipped problem, whose case opens with its rules", async ({ app, page }) => {
  await app.visit();
  await app.button("Judge input").click();
  await page.locator("#judge-problem").selectOption("baekjoon-2206");
  await page.getByLabel("The input").fill("2 3\n010\n110\n");
  await app.button("Case 1 4").click();
  await app.expectMaze(mazeOf("SX. XXD", { breakWalls: 1 }));
  await expect(app.headline).toHaveText("Shortest: 3 steps");
  await expect(page.getByLabel("Walls to break")).toBeVisible();
});
