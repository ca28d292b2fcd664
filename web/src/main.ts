// Puts the page together.

import { Board } from "./board/board";
import { setUpGenerating } from "./dialogs/generate";
import { setUpIntake } from "./dialogs/intake";
import { setUpReplay } from "./dialogs/replay";
import { setUpSaving } from "./dialogs/save";
import { Answers } from "./engine/answers";
import { keptStore } from "./keeping";
import { darkScheme } from "./palette";
import { AnswerPanel } from "./panels/answer";
import { QuestionPanel } from "./panels/question";
import { Strip } from "./panels/strip";
import { Toolbar } from "./panels/toolbar";

/** While answers come within this time, the screen waits for them, so that the route does not blink at each edit. */
const PATIENCE_MS = 34;

const store = keptStore();
const answers = new Answers(store, update);
const toolbar = new Toolbar(store);
const board = new Board(store, toolbar);
const panels = [toolbar, new QuestionPanel(store), new Strip(store, answers), new AnswerPanel(store, answers)];

let answersAreQuick = false;
let waiting = 0;
let frame = 0;

/** The maze and the answers always go to the screen together. */
function render(): void {
  clearTimeout(waiting);
  cancelAnimationFrame(frame);
  waiting = frame = 0;
  answersAreQuick = !answers.isBusy;
  board.show(store.maze, answers.outcome.known);
  for (const panel of panels) panel.render();
}

function update(): void {
  document.body.dataset.busy = String(answers.isBusy);
  if (!answers.isBusy) render();
  else if (answersAreQuick) waiting ||= window.setTimeout(render, PATIENCE_MS);
  else frame ||= requestAnimationFrame(render);
}

store.subscribe(update);
darkScheme.addEventListener("change", () => {
  board.redraw();
  render();
});
setUpIntake(store);
setUpGenerating(store);
setUpSaving(store, answers);
setUpReplay(store);
update();
