import { expect } from "@playwright/test";
import { Native } from "../driver/native";
import { App, puzzleOf, test } from "../driver/page";

const native = new Native("debug");

/** Its solution runs along the rows. */
const ZIP = "1.2 ... 3.4";

test("the first screen leads to an unsolved puzzle of each kind, which hints alone can finish", async ({
  app,
  page,
}) => {
  await app.visit();
  await app.button("Play a puzzle").click();
  await expect(app.headline).toHaveText("Zip 6×6, easy");
  await page.locator("#side").selectOption("5");
  await app.choose("Medium");
  for (const kind of ["Zip", "Fill", "Numbrix", "Hidato", "Flow", "Exact steps"]) {
    await app.choose(kind);
    await expect(app.headline).toHaveText(kind === "Exact steps" ? "Exact steps 5×5" : `${kind} 5×5, medium`);
    await expect(app.button("Start over")).toBeDisabled();
    // In the page, as some hundred clicks from outside would take long.
    const hints = await page.evaluate(async () => {
      const click = async (id: string) => {
        document.getElementById(id).click();
        while (document.body.dataset.busy === "true") await new Promise(requestAnimationFrame);
      };
      const texts = [];
      while (!document.getElementById("hint-ask").hidden && texts.length < 150) {
        await click("hint-ask");
        texts.push(document.getElementById("play-detail").textContent);
        if (!document.getElementById("obey").hidden) await click("obey");
      }
      return texts;
    });
    await expect(app.headline, hints.join("\n")).toHaveText("Solved!");
    expect(new Set(hints).size).toBe(hints.length);
  }
});

test("a line is drawn by mouse, taken back by dragging back, and finishes clearly", async ({ app, page }) => {
  await app.play("zip", ZIP);
  await app.drag([0, 0], [0, 2], [2, 2], [1, 2]);
  await expect(page.locator("#tally")).toHaveText("4 of 9 cells");
  await app.drag([1, 2], [0, 2]);
  await expect(page.locator("#tally")).toHaveText("3 of 9 cells");
  await app.button("Undo").click();
  await app.drag([1, 2], [1, 0], [2, 0], [2, 2]);
  await expect(app.headline).toHaveText("Solved!");
  await expect(app.button("Next puzzle")).toBeVisible();
});

test("a full line that breaks a rule is no finish, and the check shows its first mistake", async ({ app, page }) => {
  await app.play("zip", ZIP);
  await app.drag([0, 0], [0, 1]);
  await app.button("Check").click();
  await expect(app.detail).toHaveText("No mistake so far.");
  await app.button("Start over").click();
  await app.drag([0, 0], [2, 0], [2, 1], [0, 1], [0, 2], [2, 2]);
  await expect(app.headline).toHaveText("Not solved yet");
  await app.button("Check").click();
  await expect(app.detail).toHaveText("It is a mistake that 0,0 is linked to 1,0.");
  await page.mouse.move(...(await app.grid())(1, 0));
  await expect(page.locator("#play-readout")).toContainText("lit");
  await app.button("Take it back").click();
  await expect(page.locator("#tally")).toHaveText("1 of 9 cells");
});

test("a hint lights its cells, and the solution comes only on request and keeps the marks", async ({ app, page }) => {
  await app.play("zip", ZIP);
  await app.drag([0, 0], [0, 1]);
  await app.button("Hint").click();
  await expect(app.headline).toHaveText("Hint");
  const [row, column] = (await app.detail.textContent()).match(/\d/g).map(Number);
  const at = await app.grid();
  await page.mouse.move(...at(row, column));
  await expect(page.locator("#play-readout")).toContainText("lit");
  await app.button("Solution").click();
  await expect(app.headline).toHaveText("The solution");
  await page.mouse.move(...at(1, 1));
  await expect(page.locator("#play-readout")).toHaveText("1,1 · linked to 1,2 and 1,0");
  await app.button("Hide solution").click();
  await page.mouse.move(...at(1, 0));
  await expect(page.locator("#play-readout")).toHaveText("1,0");
  await expect(page.locator("#tally")).toHaveText("2 of 9 cells");
});

test("keys alone play a line, numbers and pairs", async ({ app }) => {
  for (const [kind, text, keys] of [
    [
      "zip",
      ZIP,
      "ArrowDown ArrowUp ArrowRight ArrowRight ArrowDown ArrowLeft ArrowLeft ArrowDown ArrowRight ArrowRight",
    ],
    ["numbrix", "1.3 6..", "ArrowRight 5 Delete 2 ArrowRight Space ArrowDown ArrowLeft"],
    ["hidato", "1. .4", "Space ArrowRight End"],
    ["flow", "A.A B.B", "Space ArrowRight ArrowRight Shift+ArrowDown ArrowLeft ArrowLeft"],
  ]) {
    await app.play(kind, text);
    await app.board.focus();
    await app.press(keys);
    await expect(app.headline).toHaveText("Solved!");
  }
});

test("Hidato is drawn across corners, and the keypad writes numbers", async ({ app, page }) => {
  await app.play("hidato", "1.. ... ..9");
  await app.drag([0, 0], [1, 1], [0, 2], [0, 1], [1, 0], [2, 0], [2, 1]);
  await expect(page.locator("#tally")).toHaveText("8 of 9 numbers");
  await app.drag([1, 2]);
  await app.button("8").click();
  await expect(app.headline).toHaveText("Solved!");
});

test("progress survives a reload and another puzzle, and a link shares the puzzle unsolved", async ({
  app,
  page,
  browser,
  site,
}) => {
  await app.play("zip", ZIP);
  await app.drag([0, 0], [0, 2]);
  await app.drag([0, 2], [1, 2]);
  await page.reload();
  await expect(page.locator("#tally")).toHaveText("4 of 9 cells");
  await app.button("Undo").click();
  await app.button("New puzzle").click();
  await expect(page.locator("#tally")).toHaveText("1 of 36 cells");
  await page.goBack();
  await expect(page.locator("#tally")).toHaveText("3 of 9 cells");

  await app.button("Save or share").click();
  const friend = new App(await browser.newPage(), site);
  await friend.page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(friend.page.locator("#tally")).toHaveText("1 of 9 cells");
  expect(await friend.puzzle()).toEqual(puzzleOf("zip", ZIP));
  await friend.page.close();
});

test("a printed puzzle is typed in as it stands, and then graded, saved and played", async ({ app, page }) => {
  await app.visit();
  await app.button("Type in a puzzle").click();
  for (const side of ["rows", "columns"]) {
    await page.locator(`#draft-${side}`).fill("3");
    await app.press("Enter");
  }
  for (const cell of [
    [0, 0],
    [0, 2],
    [2, 2],
  ])
    await app.drag(cell);
  await app.press("4");
  await app.button("Play it").click();
  await expect(app.detail).toHaveText("There is no 3.");
  await page.reload();
  await app.drag([2, 0]);
  await app.button("Play it").click();
  await expect(app.headline).toHaveText("Zip 3×3, easy");
  expect(await app.puzzle()).toEqual(puzzleOf("zip", ZIP));
  expect(JSON.parse(native.run("solve --json", String(await app.save("text")))).moves).toBe("RRDLLDRR");

  await app.button("Edit its clues").click();
  await app.choose("Numbrix");
  await app.button("Play it").click();
  await expect(app.detail).toContainText("It has no solution");
});

test("a puzzle with several solutions says so, and any of them finishes it", async ({ app }) => {
  await app.play("zip", "1.. ... ..2");
  await expect(app.detail).toContainText(/more than one|several|two/);
  await app.drag([0, 0], [2, 0], [2, 1], [0, 1], [0, 2], [2, 2]);
  await expect(app.headline).toHaveText("Solved!");
});

test("a pasted puzzle opens unsolved as its kind, and so does its saved picture", async ({ app, page }) => {
  await app.visit();
  await app.give("paste", "1 . 2\n. . .\n3 . 4\n");
  await page.getByRole("button", { name: /It is Zip.*Play this puzzle/ }).click();
  await expect(page.locator("#tally")).toHaveText("1 of 9 cells");
  await app.give("paste", "1 . .\n. . 7\n\nformat numbrix\n");
  await app.button("Play it").click();
  await expect(app.detail).toHaveText("7 is more than the 6 cells.");
  await app.give("paste", "A.A\nB.B\n\nformat numberlink\n");
  await expect(app.headline).toHaveText("Numberlink 2×3");
  const picture = await app.save("PNG");
  await page.goBack();
  await app.give("drop", picture, "maze.png");
  await expect(app.headline).toHaveText("Numberlink 2×3");
  expect(await app.puzzle()).toEqual(puzzleOf("numberlink", "A.A B.B"));
});
