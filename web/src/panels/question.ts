// The choice of question, and the rules.

import { element, radios, setText } from "../dom";
import { withRules } from "../model/edits";
import { type Kind, mayRestrictSteps } from "../model/question";
import type { Store } from "../model/store";
import { plural } from "../words";

const RULES = ["allCells", "inOrder", "freeStart", "freeGoal", "loop"] as const;

export class QuestionPanel {
  readonly #kinds = radios("kind");
  readonly #onlySteps = element("only-steps", HTMLInputElement);
  readonly #onlyStepsField = element("only-steps-field", HTMLElement);
  readonly #onlyStepsText = element("only-steps-text", HTMLElement);
  readonly #rules = RULES.map((rule) => [rule, element(`rule-${rule}`, HTMLInputElement)] as const);
  readonly #setAside = element("set-aside", HTMLElement);

  constructor(private readonly store: Store) {
    for (const kind of this.#kinds) kind.addEventListener("change", () => store.ask({ kind: kind.value as Kind }));
    this.#onlySteps.addEventListener("change", () => store.ask({ onlySteps: this.#onlySteps.checked }));
    for (const [rule, box] of this.#rules) {
      box.addEventListener("change", () => store.edit(withRules(store.maze, { [rule]: box.checked })));
    }
  }

  render(): void {
    const [{ question }, { rules }] = [this.store, this.store.maze];
    for (const kind of this.#kinds) kind.checked = kind.value === question.kind;
    this.#onlyStepsField.hidden = !mayRestrictSteps(question);
    this.#onlySteps.checked = question.onlySteps;
    setText(this.#onlyStepsText, plural(question.steps, "step"));
    for (const [rule, box] of this.#rules) {
      box.disabled = rules.loop && (rule === "inOrder" || rule === "freeGoal");
      box.checked = rules[rule] && !box.disabled;
    }
    this.#setAside.hidden = !rules.loop || rules.at.length === 0;
  }
}
