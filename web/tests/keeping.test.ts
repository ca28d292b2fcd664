import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Native } from "../driver/native";
import { App, mazeOf, test } from "../driver/page";
import { EAST, SOUTH } from "../src/model/maze";

const native = new Native("debug");

test("a link of version 1 opens as it always did", async ({ app, page }) => {
  const link = "v=1&size=3x4&from=0,0&to=2,3&ask=list&steps=7&only-steps&in-order&via=2,0;1,2&at=1,0:1";
  await app.visit(`${link}&east=gA&south=IA&walls=FA`);
  const maze = mazeOf("S..X .X.. ...D", { inOrder: true, via: [8, 6], at: [[4, 1]] });
  [maze.cells[0], maze.cells[2]] = [EAST, SOUTH];
  await app.expectMaze(maze);
  await expect(app.headline).toHaveText("Route 1: 7 steps");
  await expect(page.locator("#moves")).toHaveText("DDRRURD");
});

test("links that version 1 wrote give the answers that it gave", async ({ app, page }) => {
  const garden = "east=oEWIWF9mrRYOOkCSkoPSJYfcrUW6midUUQLMIBBA&south=R5gQs-DISLX0ZYIubkAS2QEhIcpWdvypT3caAAAA";
  await app.visit("explore");
  for (const [link, headline] of [
    ["size=5x8&from=0,0&to=4,7&ask=exact&steps=17&walls=EEZQFoI", "Yes: a route of 17 steps"],
    [`size=10x24&from=0,0&to=9,23&ask=shortest&steps=70&${garden}&walls=${"A".repeat(40)}`, "Shortest: 70 steps"],
    ["size=6x8&from=0,0&to=5,7&ask=solve&steps=44&all-cells&loop&walls=AAAwDAAA", "Yes: a route of 44 steps"],
    ["size=6x9&from=0,0&to=5,8&ask=shortest&steps=27&in-order&via=3,1;0,6;4,4&walls=CCGUAswIQ", "Shortest: 27 steps"],
    [
      "size=3x3&from=0,0&to=2,2&ask=count&steps=8&all-cells&free-start&free-goal&at=0,0:0;0,2:2;2,2:8&walls=AA",
      "1 route",
    ],
  ]) {
    await app.follow(`v=1&${link}`);
    await expect(app.headline).toHaveText(headline);
  }
  // Its numbers are steps, which the rules of Numbrix showed as one more.
  await page.mouse.move(...(await app.grid())(0, 2));
  await expect(page.locator("#readout")).toContainText("number 3");
});

test("the link gives another tab the maze, the rules and the question", async ({ app, page, context, site }) => {
  await app.open("S... .... ...D");
  await app.drag([1, 1]);
  await app.choose("End anywhere");
  await app.choose("Longest");
  await app.button("Save or share").click();
  const other = new App(await context.newPage(), site);
  await other.page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await other.expectMaze(mazeOf("S... .X.. ...D", { freeGoal: true }));
  await expect(other.headline).toHaveText("Longest: 9 steps");
});

test("a reload straight after an edit loses neither it, nor the history, nor typed text", async ({ app, page }) => {
  await app.open("S... .... ...D");
  await app.button("Judge input").click();
  await page.getByLabel("The input").fill("1 2 1\nSD\n");
  await app.button("Close").click();
  await app.drag([1, 1]);
  await app.drag([1, 2]);
  await page.reload();
  await app.expectMaze("S... .XX. ...D");
  await app.button("Undo").click();
  await app.expectMaze("S... .X.. ...D");
  await app.button("Judge input").click();
  await expect(app.button("Case 1 YES")).toBeVisible();
});

test("pictures are those of the command line", async ({ app }, { outputDir }) => {
  const yard = "S..X\n.X..\n...D\n";
  mkdirSync(outputDir, { recursive: true });
  for (const [kind, words] of [
    ["exact", "exact --steps 7"],
    ["count", "count --by-cell"],
  ]) {
    await app.open(yard, { kind, steps: 7 });
    await app.settled();
    native.run(`${words} --picture maze.svg`, yard, outputDir);
    expect(String(await app.save("SVG"))).toBe(readFileSync(join(outputDir, "maze.svg"), "utf8"));
  }
  await app.choose("Shortest");
  const picture = await app.save("PNG");
  expect(picture.subarray(1, 4).toString()).toBe("PNG");
  expect(picture.readUInt32BE(16)).toBeGreaterThan(picture.readUInt32BE(20));
});

test("the command, on the saved text, gives the same answer", async ({ app, page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const ruled = [
    {},
    { via: [12, 3], inOrder: true, at: [[4, 1]] },
    { freeStart: true, freeGoal: true, allCells: true },
    { loop: true, at: [[4, 1]], via: [3], inOrder: true, freeGoal: true },
  ];
  for (const [index, rules] of ruled.entries()) {
    const maze = mazeOf("S... .X.. .... ...D", rules);
    maze.cells[6] = index % 2 === 0 ? 0 : EAST;
    await app.open(maze, { kind: "count" });
    await app.settled();
    writeFileSync(join(outputDir, "maze.txt"), await app.save("text"));
    const command = await page.locator("#command").textContent();
    const { count } = JSON.parse(native.run(`${command.replace("mazewalk ", "")} --json`, "", outputDir));
    expect(Number(count)).toBeGreaterThan(0);
    await expect(app.headline).toHaveText(new RegExp(`^${count} routes?$`));
  }
});
