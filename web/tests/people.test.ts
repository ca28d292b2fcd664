import { expect } from "@playwright/test";
import { mazeOf, test } from "../driver/page";
import { SOUTH } from "../src/model/maze";

const OPEN = "S... .... ...D";

test("the keyboard alone draws and asks", async ({ app, page }) => {
  await app.open(OPEN);
  const keys = async (text: string) => {
    for (const key of text.split(" ")) await page.keyboard.press(key);
  };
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
});

test("a laptop shows all at once, and the maze follows light and dark", async ({ app, page }) => {
  await app.visit();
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
  test.use({ viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test("nothing is wider than the screen", async ({ app, page }) => {
    await app.visit();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    for (const dialog of ["New", "Open", "Judge input", "Save or share"]) {
      await app.button(dialog).tap();
      expect(await page.getByRole("dialog").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      await app.button("Close").tap();
    }
  });

  test("one finger draws, and two zoom without drawing", async ({ app, page, context }) => {
    await app.open("S....... ........ ........ .......D");
    const [screen, at] = [await context.newCDPSession(page), await app.grid()];
    const touch = (type, ...cells) => {
      const touchPoints = cells.map((cell, id) => ({ id, x: at(...cell)[0], y: at(...cell)[1] }));
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [0, 2]);
    await touch("touchMove", [2, 2]);
    await touch("touchEnd");
    await touch("touchStart", [1, 4]);
    await touch("touchStart", [1, 4], [1, 5]);
    await touch("touchMove", [1, 3], [1, 6]);
    await touch("touchEnd");
    await expect(app.button("Zoom out")).toBeEnabled();
    await app.expectMaze("S.X..... ..X..... ..X..... .......D");
  });
});
