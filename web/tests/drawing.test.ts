import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";
import { EAST, SOUTH } from "../src/model/maze";

const OPEN = "S... .... ...D";

test("it opens on a solved example, and has more to pick from", async ({ app, page }) => {
  await app.visit("explore");
  await expect(app.headline).toHaveText("Yes: a route of 17 steps");
  const headlines = [];
  for (let index = 2; index < (await page.locator("#examples option").count()); index++) {
    await page.getByLabel("Examples").selectOption({ index });
    await app.settled();
    headlines.push(await app.headline.textContent());
  }
  expect(headlines).toEqual([
    "No route of 11 steps",
    "Shortest: 70 steps",
    expect.stringMatching(/^[\d,]+ routes of 20 steps$/),
    "Yes: a route of 44 steps",
    "Shortest: 27 steps",
    ...["Cheapest", "Richest", "Shortest", "Shortest", "Shortest"].map((word) => expect.stringContaining(`${word}: `)),
    "Yes: a route of 29 steps",
    ...["Cheapest: ", "Shortest: ", "within reach"].map((words) => expect.stringContaining(words)),
  ]);
});

test("a stroke paints without gaps, passes over the ends, and is one step of history", async ({ app, page }) => {
  await app.open(OPEN);
  await app.drag([0, 3], [0, 0]);
  await app.expectMaze("SXXX .... ...D");
  await app.drag([0, 2], [0, 3]);
  await app.expectMaze("SX.. .... ...D");
  await app.button("Undo").click();
  await app.expectMaze("SXXX .... ...D");
  await page.keyboard.press("Control+z");
  await app.expectMaze(OPEN);
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Redo").click();
  await page.keyboard.press("Control+Shift+z");
  await app.expectMaze("SX.. .... ...D");
});

test("thin walls follow the grid's lines, block routes, and are erased", async ({ app }) => {
  await app.open(OPEN);
  await app.choose("Thin wall");
  await app.drag([-0.5, 1.5], [1.5, 1.5]);
  await app.drag([1.4, 0]);
  const maze = mazeOf(OPEN);
  [maze.cells[1], maze.cells[5], maze.cells[4]] = [EAST, EAST, SOUTH];
  await app.expectMaze(maze);
  await app.drag([2, 1.6]);
  await expect(app.headline).toHaveText("No route");
  await app.choose("Erase");
  await app.drag([1, 2]);
  await expect(app.headline).toHaveText("Shortest: 5 steps");
});

test("the ends are dragged, but not into a wall", async ({ app }) => {
  await app.open("S... .X.. ...D");
  await app.drag([0, 0], [1, 0], [1, 1]);
  await app.drag([2, 3], [1, 2]);
  await app.expectMaze(".... SXD. ....");
  await expect(app.headline).toHaveText("Shortest: 4 steps");
});

test("cells to pass and numbers are placed, kept by the route, and removed", async ({ app, page }) => {
  await app.open(OPEN);
  await app.choose("Pass");
  await app.drag([0, 3]);
  await app.drag([2, 0]);
  await expect(app.headline).toHaveText("Shortest: 9 steps");
  await app.drag([0, 3]);
  await app.choose("Number");
  await page.getByLabel("Next number").fill("2");
  await app.drag([1, 1]);
  await app.expectMaze(mazeOf(OPEN, { via: [8], at: [[5, 2]] }));
  await expect(page.locator("#moves")).toHaveText("RDLDRRR");
  await app.choose("Wall");
  await app.drag([1, 1]);
  await app.expectMaze(mazeOf("S... .X.. ...D", { via: [8] }));
});

test("resizing keeps the drawing, and brings an end back inside", async ({ app, page }) => {
  await app.open(mazeOf("S.X. .X.. ...D", { via: [4, 7] }));
  const resize = async (side: string, size: string) => {
    await page.locator("#size").getByLabel(side).fill(size);
    await page.keyboard.press("Enter");
  };
  await resize("Columns", "3");
  await resize("Rows", "4");
  await app.expectMaze(mazeOf("S.X .X. ..D ...", { via: [3] }));
});

test("mazes are generated with a route", async ({ app, page }) => {
  await app.visit("explore");
  const make = async (style: string) => {
    await app.button("New").click();
    await app.choose(style);
    await page.locator("#new").getByLabel("Rows").fill("5");
    await page.locator("#new").getByLabel("Columns").fill("7");
    await app.button("Make it").click();
    await expect(page.locator("#new")).toBeHidden();
    await app.settled();
    await expect(page.getByRole("application")).toHaveAccessibleName("The maze, of 5 rows and 7 columns");
    await expect(app.headline).toHaveText(/^Yes: a route of/);
  };
  for (const style of ["Empty", "Scattered walls", "Corridors", "Rooms"]) await make(style);
});
