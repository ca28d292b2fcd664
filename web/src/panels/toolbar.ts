// The tools, undo and redo, and the size.

import type { Brush, Tool } from "../board/tools";
import { button, element, radios, setNumber, setText, takesText } from "../dom";
import { resized } from "../model/edits";
import { MAX_SIDE, MAX_STEPS, startNumber } from "../model/maze";
import type { Store } from "../model/store";
import { messageOf, sentence } from "../words";
import { dismiss, notify } from "./notice";

const HINTS: Record<Tool, string> = {
  wall: "Draw to add or remove walls. Drag S and D.",
  thin: "Draw along the grid's lines to add or remove.",
  via: "Choose the cells that a route must pass.",
  number: "The route must be there after that many steps.",
  erase: "Draw over walls and marks to remove them.",
};

const NUMBRIX_HINT = "The route counts up from 1, as in Numbrix.";

export class Toolbar implements Brush {
  readonly #tools = radios("tool");
  readonly #number = element("number", HTMLInputElement);
  readonly #numberField = element("number-field", HTMLElement);
  readonly #hint = element("hint", HTMLElement);
  readonly #rows = element("rows", HTMLInputElement);
  readonly #columns = element("columns", HTMLInputElement);
  readonly #undo = button("undo", () => this.store.undo());
  readonly #redo = button("redo", () => this.store.redo());

  constructor(private readonly store: Store) {
    for (const tool of this.#tools) tool.addEventListener("change", () => this.render());
    for (const side of [this.#rows, this.#columns]) {
      side.max = String(MAX_SIDE);
      // Not on each key: the 1 of 12 would cut the maze down.
      side.addEventListener("change", () => this.#resize());
    }
    addEventListener("keydown", (event) => this.#obey(event));
  }

  get tool(): Tool {
    return (this.#tools.find((tool) => tool.checked)?.value ?? "wall") as Tool;
  }

  takeSteps(): number {
    const least = startNumber(this.store.maze);
    const number = Math.max(least, Math.min(Math.round(this.#number.valueAsNumber) || 0, MAX_STEPS));
    this.#number.valueAsNumber = number + 1;
    return number - least;
  }

  render(): void {
    const { maze, past, future } = this.store;
    [this.#undo.disabled, this.#redo.disabled] = [past.length === 0, future.length === 0];
    this.#numberField.hidden = this.tool !== "number";
    setText(this.#hint, this.tool === "number" && startNumber(maze) === 1 ? NUMBRIX_HINT : HINTS[this.tool]);
    if (document.activeElement !== this.#rows) setNumber(this.#rows, maze.rows);
    if (document.activeElement !== this.#columns) setNumber(this.#columns, maze.columns);
  }

  #resize(): void {
    try {
      this.store.edit(resized(this.store.maze, this.#rows.valueAsNumber, this.#columns.valueAsNumber));
      dismiss();
    } catch (error) {
      notify(sentence(messageOf(error)), "error");
      [this.#rows.valueAsNumber, this.#columns.valueAsNumber] = [this.store.maze.rows, this.store.maze.columns];
    }
  }

  #obey(event: KeyboardEvent): void {
    if (takesText(event.target) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.store.redo();
      else this.store.undo();
    } else if (event.target instanceof HTMLCanvasElement) {
      document.querySelector<HTMLElement>(`[aria-keyshortcuts~="${CSS.escape(key)}"]`)?.click();
    }
  }
}
