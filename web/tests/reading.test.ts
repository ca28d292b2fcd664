import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test } from "../driver/page";

const YARD = "S..X .X.. ...D";

test("pasted text opens, with a note on how it was read", async ({ app, page }) => {
  await app.visit("explore");
  await app.give("paste", "# ###\r\n#   #\r\n### #\r\n");
  await app.expectMaze("XSXXX X...X XXXDX");
  await expect(page.locator("#notice")).toContainText(/grid of 3x5.*openings/);
  await expect(app.headline).toHaveText("Shortest: 4 steps");
});

test("a chosen file opens, with its thin walls", async ({ app, page }) => {
  await app.visit("explore");
  await app.button("Open").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Choose a file").click()]);
  await chooser.setFiles("../docs/examples/garden.txt");
  await expect(app.headline).toHaveText("Shortest: 70 steps");
  await expect(page.locator("#notice")).toContainText("garden.txt: read as a wall drawing of 10x24");
});

test("dropped files open: UTF-16 text, and a picture", async ({ app, page }) => {
  await app.visit("explore");
  await app.give("drop", Buffer.from(`\ufeff${readFileSync("../docs/examples/yard.txt")}`, "utf16le"), "yard.txt");
  await app.expectMaze(YARD);
  await app.give("drop", "P1\n5 5\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n1 0 0 0 1\n1 0 1 1 1\n", "maze.pbm");
  await expect(page.locator("#notice")).toContainText("maze.pbm: read as a picture");
  await app.expectMaze("XSXXX X...X XXX.X X...X XDXXX");
});

test("an ambiguous file offers each reading, and changes nothing until one is chosen", async ({ app, page }) => {
  await app.open(YARD);
  await app.give("paste", "S 1 0\n1 0 E\n");
  const choices = page.getByRole("button", { name: "Open this maze" });
  await expect(choices).toHaveCount(2);
  await app.expectMaze(YARD);
  await choices.filter({ hasText: /1.? (is|as) (the )?wall/ }).click();
  await app.expectMaze("SX. X.D");
  await app.button("Undo").click();
  await app.expectMaze(YARD);
});

test("a reading can be overruled", async ({ app, page }) => {
  await app.visit("explore");
  await app.give("paste", "S..X\n.X..\n...D\n");
  await app.button("Read another way").click();
  await page.getByLabel("Goal", { exact: true }).fill("0,2");
  await page.getByRole("button", { name: "Open this maze" }).click();
  await app.expectMaze("S.DX .X.. ....");
});

test("a typed puzzle brings its rules", async ({ app, page }) => {
  await app.visit("explore");
  await app.button("Open").click();
  await page.getByText("Say how to read it").click();
  await page.getByLabel("Format").selectOption("numbrix");
  await page.getByLabel("The maze as text").fill("1 0 3\n0 0 0\n7 0 9\n");
  await page.getByRole("button", { name: "Open this maze" }).click();
  await expect(page.locator("#moves")).toHaveText("RRDLLDRR");
  await expect(page.getByLabel("Enter every open cell")).toBeChecked();
});
