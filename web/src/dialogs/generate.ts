// Starts afresh in Explore: from an example, an empty grid, or a generated maze.

import { button, element, make } from "../dom";
import { EXAMPLES } from "../model/examples";
import { fromLink } from "../model/link";
import { checkSize, emptyMaze, MAX_SIDE, type Maze } from "../model/maze";
import { question, type Task } from "../model/question";
import type { Store } from "../model/store";
import type { Site } from "../site";
import { messageOf } from "../words";
import { Errand } from "./errand";

export function setUpGenerating(store: Store, site: Site): void {
  const errand = new Errand("new");
  const form = element("new-form", HTMLFormElement);
  const sides = [element("new-rows", HTMLInputElement), element("new-columns", HTMLInputElement)] as const;
  const open = (maze: Maze, steps = 0) => {
    site.openTask({ maze, question: question("exact", steps) });
    errand.dialog.close();
  };

  const examples = element("examples", HTMLSelectElement);
  examples.append(...EXAMPLES.map(({ name }) => make("option", "", name)));
  let chosen: Task | undefined;
  examples.addEventListener("change", () => {
    const example = EXAMPLES.find(({ name }) => name === examples.value);
    chosen = example && fromLink(example.link);
    if (chosen) site.openTask(chosen);
  });
  // It names an example only for as long as that is the maze.
  store.subscribe(() => {
    if (store.maze !== chosen?.maze) examples.selectedIndex = 0;
  });

  for (const side of sides) side.max = String(MAX_SIDE);
  button("new-show", () => errand.show());
  button("new-stop", () => errand.stop());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const style = String(new FormData(form).get("style"));
    const [rows, columns] = [sides[0].valueAsNumber, sides[1].valueAsNumber];
    try {
      checkSize(rows, columns);
    } catch (error) {
      return errand.complain(messageOf(error));
    }
    if (style === "empty") return open(emptyMaze(rows, columns), rows + columns - 2);
    const made = await errand.call("generate", { style, rows, columns, seed: Math.floor(Math.random() * 2 ** 32) });
    if (made) open(made.maze, made.steps);
  });
}
