// Ordinary actions that once lost work. Those about long work and about touch are with their kind.

import { expect } from "@playwright/test";
import { linkOf, mazeOf, test } from "../driver/page";
import { SOUTH } from "../src/model/maze";

const YARD = "S..X .X.. ...D";
const TWO_CASES = "2\n2\n1 1\n0 1\n1\n1\n";

test("Ctrl+Z after making the maze smaller brings all its walls back", async ({ app, page }) => {
  await app.open("S... .... ...D");
  await app.drag([0, 3], [1, 3]);
  const columns = page.locator("#columns");
  await columns.fill("2");
  await app.press("Enter");
  await app.expectMaze("S. .. .D");
  await app.press("Control+z");
  await app.expectMaze("S..X ...X ...D");
  await expect(columns).toHaveValue("4");
  // What is only typed is taken back first.
  await columns.fill("1");
  await app.press("Control+z Tab");
  await expect(columns).toHaveValue("4");
  await app.expectMaze("S..X ...X ...D");
});

test("a click on the board after typing a size paints nothing", async ({ app, page }) => {
  await app.open(YARD);
  await page.locator("#rows").fill("4");
  await app.drag([1, 2], [2, 2]);
  await app.expectMaze(`${YARD} ....`);
});

test("a size field follows the maze even while it has the focus, and so cuts nothing", async ({ app, page }) => {
  await app.open("S. .D");
  await page.locator("#columns").focus();
  await app.follow(linkOf(mazeOf(YARD)));
  await expect(page.locator("#columns")).toHaveValue("4");
  await page.locator("#rows").fill("4");
  await app.press("Enter");
  await app.expectMaze(`${YARD} ....`);
});

test("Back to the plain address shows the first screen, and nothing is lost on the way", async ({ app, page }) => {
  await app.visit();
  await page.evaluate((link) => location.assign(`#${link}`), linkOf(mazeOf(YARD)));
  await expect(app.headline).toHaveText("Shortest: 5 steps");
  await app.drag([0, 1]);
  await page.getByRole("link", { name: "Play" }).click();
  await expect(app.button("Hint")).toBeVisible();
  await page.goBack();
  await app.expectMaze("SX.X .X.. ...D");
  await page.goBack();
  await expect(app.button("Play a puzzle")).toBeVisible();
  await expect(app.board).toHaveCount(0);
  await app.button("Draw a maze").click();
  await app.expectMaze("SX.X .X.. ...D");
});

test("a reading that was chosen for one file does not stay on for the next", async ({ app, page }) => {
  await app.open(YARD);
  for (const way of ["Open", "Read another way"]) {
    await app.give("drop", "S,1,0\n1,0,E\n", "maze.csv");
    await page.getByRole("button", { name: /0.? (is|as) (the )?wall/ }).click();
    await app.expectMaze("S.X .XD");
    await app.button(way).click();
    await page.getByLabel("The maze as text").fill("S.#\n#.D\n");
    await page.getByRole("button", { name: /Open this maze/ }).click();
    await app.expectMaze("S.X X.D");
  }
});

test("judge input reaches its reader wherever it is pasted", async ({ app, page }) => {
  await app.open(YARD);
  const answered = async () => {
    await expect(page.locator("#judge-cases button")).toHaveText(["Case 1 YES", "Case 2 YES"]);
    await page.getByLabel("The input").fill("");
    await app.button("Close").click();
  };
  await app.give("paste", TWO_CASES);
  await answered();
  await page.locator("#rows").focus();
  await app.give("paste", TWO_CASES);
  await answered();

  await app.button("Open").click();
  const area = page.getByLabel("The maze as text");
  await area.fill(TWO_CASES);
  await expect(page.locator("#open-choices button")).toHaveText([/This is judge input/]);
  await area.evaluate((area) => area.dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" })));
  await answered();
  await app.expectMaze(YARD);
});

test("a link opens wherever it is pasted", async ({ app, page, site }) => {
  await app.open(YARD);
  for (const [text, dialog, field] of [
    ["S.D", "", ""],
    ["S..D", "Open", "The maze as text"],
    ["S...D", "Judge input", "The input"],
  ]) {
    if (dialog) await app.button(dialog).click();
    if (field) await page.getByLabel(field).focus();
    await app.give("paste", `${site}#${linkOf(mazeOf(text))}\n`);
    await app.expectMaze(text);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
});

test("saved text, SVG and PNG open again with their rules, terrain and T", async ({ app }) => {
  const ruled = mazeOf("S... .X.. ...D", { via: [8, 2], inOrder: true, at: [[4, 1]] });
  ruled.cells[2] = SOUTH;
  await app.visit("explore");
  for (const maze of [ruled, mazeOf("S~a> .X3A D:.D", { moves: "king", maxSteps: 9, allKeys: true })]) {
    for (const format of ["text", "SVG", "PNG"]) {
      await app.follow(linkOf(maze, { kind: maze === ruled ? "exact" : "cheapest", steps: 7 }));
      await app.settled();
      const [file, headline] = [await app.save(format), await app.headline.textContent()];
      await app.follow(linkOf(mazeOf("SD")));
      await app.give("drop", file, "saved");
      await app.expectMaze({ ...maze, ends: expect.anything() });
      await expect(app.headline).toHaveText(headline);
    }
  }
});
