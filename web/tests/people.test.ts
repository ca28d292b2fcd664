import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";
import { emptyMaze, SOUTH } from "../src/model/maze";

const OPEN = "S... .... ...D";

test("the keyboard alone draws and asks", async ({ app, page }) => {
  await app.open(OPEN, { kind: "exact" });
  const keys = (text: string) => app.press(text);
  const tabTo = async (id: string) => {
    while ((await page.evaluate(() => document.activeElement.id)) !== id) await keys("Tab");
  };
  await tabTo("board");
  await expect(page.locator("#keys")).toBeVisible();
  await keys("ArrowRight Space ArrowDown Shift+ArrowDown ArrowRight d ArrowDown 3 Enter ArrowLeft Enter Delete");
  await keys("ArrowUp Shift+ArrowDown");
  await expect(page.locator("#readout")).toHaveText("1,1 · thin wall below");
  const maze = mazeOf("SX.. ..D. ....", { via: [10] });
  maze.cells[5] = SOUTH;
  await app.expectMaze(maze);
  await tabTo("slider");
  await keys("Home ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight");
  await expect(page.locator("#moves")).toHaveText("DDRRU");
  await expect(app.headline).toHaveText("Yes: a route of 5 steps");
});

test("every control has a name", async ({ app, page }) => {
  await app.open(OPEN, { kind: "list" });
  await app.settled();
  const check = async (within: string) => {
    const controls = await page.locator(`${within} :is(button, input, select, textarea):visible`).all();
    expect(controls.length).toBeGreaterThan(2);
    for (const control of controls) await expect(control).toHaveAccessibleName(/\w/);
  };
  await check("body");
  for (const dialog of ["New", "Open", "Judge input", "Save or share"]) {
    await app.button(dialog).click();
    await check("dialog");
    await page.keyboard.press("Escape");
  }
  await app.play("numbrix", "1.3 ... 7.9");
  await check("body");
});

test("every field has a label that is seen", async ({ app, page }) => {
  await app.visit("explore");
  const unlabelled = await page
    .locator("textarea, input:is([type=text], [type=number]):not([readonly]), select:not(#examples)")
    .evaluateAll((fields: HTMLInputElement[]) =>
      fields.filter(({ labels }) => labels.length === 0).map(({ id }) => id),
    );
  expect(unlabelled).toEqual([]);
});

test("in a fresh replay Space plays, and Escape closes it", async ({ app, page }) => {
  await app.open("S..X .X.. ...D", { kind: "exact", steps: 7 });
  await app.button("Replay search").click();
  const replay = page.frameLocator("#replay iframe");
  await expect.poll(() => replay.locator("body").evaluate(() => document.hasFocus())).toBe(true);
  await app.press("Space");
  await expect(replay.locator("#timeline")).not.toHaveValue("0");
  await app.press("Escape");
  await expect(page.locator("#replay")).toBeHidden();
});

test("with forced colours the choices and the board can be told", async ({ app, page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await app.open(OPEN);
  const outline = (name: string) => page.getByLabel(name, { exact: true }).locator("..");
  await expect(outline("Shortest")).toHaveCSS("outline-style", "solid");
  await expect(outline("Longest")).toHaveCSS("outline-style", "none");
  await expect(app.board).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(app.board).toHaveCSS("forced-color-adjust", "none");
});

test("tabs have different titles", async ({ app, page }) => {
  await app.open(OPEN);
  await expect(page).toHaveTitle("Shortest: 5 steps · 3×4 maze · mazewalk");
  await app.play("zip", "1.2 ... 3.4");
  const title = await page.title();
  expect(title).toMatch(/^Zip 3×3/);
  await app.play("zip", "1.3 ... 2.4");
  await expect(page).not.toHaveTitle(title);
});

test("the canvas needs nothing that Safari 16.4 lacks", async ({ app, page }) => {
  await page.addInitScript(() => delete CanvasRenderingContext2D.prototype.reset);
  await app.open(OPEN, { kind: "exact", steps: 5 });
  await app.drag([1, 1]);
  await app.expectMaze("S... .X.. ...D");
  await app.settled();
});

test("a laptop shows all at once, and the maze follows light and dark", async ({ app, page }) => {
  await app.visit("explore");
  await app.settled();
  for (const id of ["board", "slider", "headline", "rule-loop"])
    await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 1 });
  const [x, y] = (await app.grid())(0, 7);
  const floor = () =>
    page.getByRole("application").evaluate(
      (canvas: HTMLCanvasElement, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        return canvas.getContext("2d").getImageData(x - box.x + 25, y - box.y - 25, 1, 1).data[1];
      },
      [x, y],
    );
  expect(await floor()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(floor).toBeLessThan(50);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test("nothing is wider than the screen", async ({ app, page }) => {
    const expectFit = async () => {
      const wide = page.locator(
        "body, header, .card:visible, .toolbar:visible, .segments:visible, .segments label:visible",
      );
      const excess = (boxes: Element[]) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 80));
      expect(await wide.evaluateAll(excess)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    };
    await app.visit();
    await expectFit();
    await app.play("numbrix", "1.3 ... 7.9");
    await expectFit();
    await app.button("Edit its clues").tap();
    await expect(app.button("Play it")).toBeVisible();
    await expectFit();
    await app.visit("explore");
    await app.choose("Terrain");
    await page.getByText("More rules").tap();
    await expectFit();
    for (const dialog of ["New", "Open", "Judge input", "Save or share"]) {
      await app.button(dialog).tap();
      expect(await page.getByRole("dialog").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await app.button("Close").tap();
    }
  });

  test("the answer is in view with the board", async ({ app }) => {
    for (const open of [
      () => app.open(emptyMaze(20, 12), { kind: "exact" }),
      () => app.play("numbrix", "1.3 ... 7.9"),
    ]) {
      await open();
      await app.settled();
      for (const part of [app.board, app.headline]) await expect(part).toBeInViewport({ ratio: 1 });
    }
  });

  test("a swipe scrolls until a tool is chosen", async ({ app, page, context }) => {
    await app.open(OPEN);
    const [screen, [x, y]] = [await context.newCDPSession(page), (await app.grid())(2, 1)];
    for (const rise of [0, 30, 60, 90, 120]) {
      await screen.send("Input.dispatchTouchEvent", {
        type: rise ? "touchMove" : "touchStart",
        touchPoints: [{ x, y: y - rise }],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(app.button("Undo")).toBeDisabled();
  });

  test("one finger draws, and two zoom without drawing or emptying Redo", async ({ app, page, context }) => {
    await app.open("S....... ........ ........ .......D");
    await app.choose("Wall");
    const [screen, at] = [await context.newCDPSession(page), await app.grid()];
    const touch = (type, ...cells) => {
      const touchPoints = cells.map((cell, id) => ({ id, x: at(...cell)[0], y: at(...cell)[1] }));
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [0, 2]);
    await touch("touchMove", [2, 2]);
    await touch("touchEnd");
    await app.button("Undo").tap();
    await touch("touchStart", [1, 4]);
    await touch("touchStart", [1, 4], [1, 5]);
    await touch("touchMove", [1, 3], [1, 6]);
    await touch("touchEnd");
    await expect(app.button("Zoom out")).toBeEnabled();
    await app.button("Redo").click();
    await app.expectMaze("S.X..... ..X..... ..X..... .......D");
  });
});
