// The link, files of the maze with its answer or of the unsolved puzzle, and the command line that gives the same answer.

import { button, element, make, setText, show } from "../dom";
import type { Answers } from "../engine/answers";
import type { Input } from "../engine/protocol";
import { commandLine, MAZE_FILE } from "../model/command";
import type { Game } from "../model/game";
import { subjectOf } from "../model/puzzle";
import { askedOfEngine, stepsAsked } from "../model/question";
import { forEngine } from "../model/rules";
import type { Store } from "../model/store";
import { LONGEST_LINK, type Site } from "../site";
import { messageOf } from "../words";
import { copyWith } from "./clipboard";
import { Errand } from "./errand";

const FILES = [
  ["txt", MAZE_FILE, "text/plain"],
  ["svg", "maze.svg", "image/svg+xml"],
  ["png", "maze.png", "image/png"],
] as const;

/** Browsers read a download some time after the click. */
const DOWNLOAD_MS = 60_000;

export function setUpSaving(site: Site, store: Store, game: Game, answers: Answers): void {
  const errand = new Errand("save");
  const link = element("link", HTMLInputElement);
  button("save-show", () => {
    const isShort = site.link.length <= LONGEST_LINK;
    link.value = isShort ? new URL(`#${site.link}`, location.href).href : "";
    show("link-line", isShort);
    setText(element("command", HTMLElement), commandLine(store.state));
    errand.show();
    if (!isShort) errand.complain("this terrain is too much for a link, so save it as a file");
  });
  copyWith("link-copy", () => link.value);
  copyWith("command-copy", () => commandLine(store.state));

  const content = (): Omit<Input<"save">, "format"> => {
    if (site.screen === "play") return { subject: subjectOf(game.puzzle), heat: false };
    const { route, heat, distances } = answers.outcome.known ?? {};
    const subject = { maze: forEngine(store.maze), steps: stepsAsked(store.question) };
    return { subject, route, heat: heat !== undefined, distances: distances && askedOfEngine(store.state) };
  };
  for (const [format, name, type] of FILES) {
    button(`save-${format}`, async () => {
      let input: Input<"save">;
      try {
        input = { ...content(), format };
      } catch (error) {
        return errand.complain(messageOf(error));
      }
      const bytes = await errand.call("save", input);
      if (!bytes) return;
      const anchor = make("a", "");
      [anchor.href, anchor.download] = [URL.createObjectURL(new Blob([bytes], { type })), name];
      anchor.click();
      setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
    });
  }
}
