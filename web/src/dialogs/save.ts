// The link, files of the maze and its answer, and the command line that gives the same answer.

import { button, element, make, setText } from "../dom";
import { type Answers, forEngine } from "../engine/answers";
import { commandLine, MAZE_FILE } from "../model/command";
import { toLink } from "../model/link";
import { stepsAsked } from "../model/question";
import type { Store } from "../model/store";
import { copyWith } from "./clipboard";
import { Errand } from "./errand";

const FILES = [
  ["txt", MAZE_FILE, "text/plain"],
  ["svg", "maze.svg", "image/svg+xml"],
  ["png", "maze.png", "image/png"],
] as const;

/** Browsers read a download some time after the click. */
const DOWNLOAD_MS = 60_000;

export function setUpSaving(store: Store, answers: Answers): void {
  const errand = new Errand("save");
  const link = () => new URL(`#${toLink(store.task)}`, location.href).href;
  button("save-show", () => {
    element("link", HTMLInputElement).value = link();
    setText(element("command", HTMLElement), commandLine(store.task));
    errand.show();
  });
  copyWith("link-copy", link);
  copyWith("command-copy", () => commandLine(store.task));

  for (const [format, name, type] of FILES) {
    button(`save-${format}`, async () => {
      const { route, heat } = answers.outcome.known ?? {};
      const [maze, steps] = [forEngine(store.maze), stepsAsked(store.question)];
      const bytes = await errand.call("save", { maze, format, route, heat: heat !== undefined, steps });
      if (!bytes) return;
      const anchor = make("a", "");
      [anchor.href, anchor.download] = [URL.createObjectURL(new Blob([bytes], { type })), name];
      anchor.click();
      setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
    });
  }
}
