// The driver also fails every test, here and elsewhere, in which the page requests more than its own files.

import { expect } from "@playwright/test";
import { linkOf, mazeOf, test } from "../driver/page";
import { emptyMaze } from "../src/model/maze";

const YARD = "S..X .X.. ...D";
const MARKUP = "<b id=planted>bold</b>";

test("markup in text, file names and links stays text", async ({ app, page }) => {
  await app.open(YARD);
  await app.give("drop", "S.\n.D\n", MARKUP);
  await expect(page.locator("#notice")).toContainText(MARKUP);
  await app.follow(`v=1&size=1x2&from=0,0&to=0,1&ask=${MARKUP}&steps=0&walls=A`);
  await expect(page.locator("#notice")).toContainText(`“${MARKUP}” is no question`);
  await app.give("drop", "", `empty ${MARKUP}`);
  await expect(page.locator("#open-fault")).toContainText(MARKUP);
  await app.give("paste", `1 2 1\nSD\n1 2 1\nS${MARKUP}\n`);
  await expect(page.locator("#judge-fault")).toContainText(MARKUP);
  await expect(page.locator("#planted")).toHaveCount(0);
});

test("a broken link says what is wrong, and leaves the drawing", async ({ app, page }) => {
  await app.open(YARD);
  const link = "v=1&size=3x3&from=0,0&to=2,2&ask=shortest&steps=0&walls=CA";
  for (const [broken, message] of [
    [link.slice(0, -1), "cut short"],
    [link.replace("v=1", "v=3"), "version “3”"],
    [linkOf(mazeOf("S.. .X. ..D")).replace("to=2,2", "to=2,1"), "checksum does not fit"],
    [link.replace("3x3", "9999x9999"), "1 to 512 rows"],
    [link.replace("to=2,2", "to=3,2"), "3,2, which is outside"],
    [link.replace("steps=0", "steps=-1"), "“steps” cannot be “-1”"],
    [link.replace("&walls", "&via=1,1&walls"), "“via” names a wall"],
    [link.replace("&walls", "&diagonal&walls"), "“diagonal” means nothing"],
    ["%E0%A4%A", "holds no maze"],
  ]) {
    await app.follow(broken);
    await expect(page.locator("#notice")).toContainText(message);
    await app.expectMaze(YARD);
  }
});

test("a broken file says what is wrong, and leaves the drawing", async ({ app, page }) => {
  await app.open(YARD);
  const png = await app.save("PNG");
  for (const [name, content] of [
    ["half.png", png.subarray(0, png.length / 2)],
    ["letter.txt", "Dear all,\nthere is no maze here.\n"],
  ]) {
    await app.give("drop", content, name);
    await expect(page.locator("#open-fault")).toContainText(new RegExp(`^${name}: .{10}`));
    await app.expectMaze(YARD);
  }
});

test("the largest maze is solved, and a larger one refused by every door", async ({ app, page }) => {
  await app.open(emptyMaze(512, 512));
  await expect(app.headline).toHaveText("Shortest: 1,022 steps");
  await page.locator("#size").getByLabel("Rows").fill("513");
  await page.keyboard.press("Enter");
  await expect(page.locator("#notice")).toContainText("1 to 512 rows");
  await app.button("New").click();
  await page.locator("#new").getByLabel("Rows").fill("513");
  await app.button("Make it").click();
  await expect(page.locator("#new-fault")).toContainText("1 to 512 rows");
  await app.give("drop", `S${".".repeat(511)}D\n${".".repeat(513)}\n`, "wide.txt");
  await expect(page.locator("#open-fault")).toContainText("2x513, and the largest here is 512x512");
  await expect(app.headline).toHaveText("Shortest: 1,022 steps");
});
