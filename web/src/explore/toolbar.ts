// The tools with their fields, undo and redo, and the size.

import { element, radios, setText, show } from "../dom";
import { resized } from "../model/edits";
import { countsFromOne, MAX_STEPS } from "../model/maze";
import type { Store } from "../model/store";
import { KEY_LETTERS, MAX_COST, MAX_REWARD } from "../model/terrain";
import { bindSize } from "../size-fields";
import { bindUndo } from "../undo";
import type { Brush, Tool } from "./tools";

const HINTS: Record<Tool, string> = {
  move: "Drag S and D. To draw, choose a tool.",
  wall: "Draw to add or remove walls. Drag S and D.",
  thin: "Draw along the grid's lines to add or remove.",
  via: "Choose the cells that a route must pass.",
  number: "The route must be there after that many steps.",
  erase: "Draw over anything to remove it.",
  cost: "What it costs to enter. Other cells cost 1.",
  coin: "Each coin counts once.",
  arrow: "Drag to lay arrows, or tap to turn one.",
  key: "It opens the doors with its letter.",
  door: "It opens once its key has been entered.",
  grip: "A slide stops on these cells.",
  start: "Add more starts, or take one away.",
  goal: "Add more goals, or take one away.",
};

const NUMBRIX_HINT = "The route counts up from 1, as in Numbrix.";

export class Toolbar implements Brush {
  readonly #tools = radios("tool");
  readonly #terrain = radios("terrain");
  readonly #number = element("number", HTMLInputElement);
  readonly #cost = element("cost", HTMLInputElement);
  readonly #reward = element("reward", HTMLInputElement);
  readonly #letter = element("letter", HTMLSelectElement);
  readonly #hint = element("hint", HTMLElement);

  constructor(private readonly store: Store) {
    for (const tool of [...this.#tools, ...this.#terrain]) tool.addEventListener("change", () => this.render());
    this.#letter.append(...Array.from(KEY_LETTERS, (letter) => new Option(letter)));
    bindSize(
      "",
      store,
      () => store.maze,
      (rows, columns) => store.edit(resized(store.maze, rows, columns)),
    );
    bindUndo("", store);
    // Or the first swipe down the page would leave walls.
    if (matchMedia("(pointer: coarse)").matches) choose(this.#tools, "move");
  }

  get tool(): Tool {
    const tool = chosen(this.#tools);
    return (tool === "terrain" ? chosen(this.#terrain) : tool) as Tool;
  }

  get cost(): number {
    return settled(this.#cost, MAX_COST, (cost) => cost);
  }

  get reward(): number {
    return settled(this.#reward, MAX_REWARD, Math.round);
  }

  get letter(): string {
    return this.#letter.value;
  }

  takeNumber(): number {
    const number = settled(this.#number, MAX_STEPS, Math.round);
    this.#number.valueAsNumber = number + 1;
    return number;
  }

  render(): void {
    const { rules } = this.store.maze;
    offer(this.#tools, "number", !rules.loop, "move");
    offer(this.#terrain, "grip", rules.moves === "slide", "cost");
    offer(this.#terrain, "start", !rules.freeStart, "cost");
    offer(this.#terrain, "goal", !rules.freeGoal && !rules.edgeGoal && !rules.loop, "cost");
    const { tool } = this;
    show("terrain", chosen(this.#tools) === "terrain");
    show("number-field", tool === "number");
    show("cost-field", tool === "cost");
    show("reward-field", tool === "coin");
    show("letter-field", tool === "key" || tool === "door");
    setText(this.#hint, tool === "number" && countsFromOne(rules) ? NUMBRIX_HINT : HINTS[tool]);
  }
}

function chosen(group: HTMLInputElement[]): string {
  return group.find((radio) => radio.checked)?.value ?? "";
}

function choose(group: HTMLInputElement[], value: string): void {
  for (const radio of group) radio.checked = radio.value === value;
}

/** A tool whose marks the rules would set aside cannot be held. */
function offer(group: HTMLInputElement[], value: string, isOffered: boolean, instead: string): void {
  for (const radio of group) if (radio.value === value) radio.disabled = !isOffered;
  if (!isOffered && chosen(group) === value) choose(group, instead);
}

/** The field's number, within limits. The field then shows what was taken. */
function settled(field: HTMLInputElement, most: number, round: (value: number) => number): number {
  field.valueAsNumber = Math.max(0, Math.min(round(field.valueAsNumber) || 0, most));
  return field.valueAsNumber;
}
