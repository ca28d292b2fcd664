// The choice of question, the moves and the rules. Only what bears on the maze and the question is shown.

import { element, radios, setNumber, show } from "../dom";
import { withRules } from "../model/edits";
import { hasDiagonals, type Maze, type Rules } from "../model/maze";
import { type Kind, mayRestrictSteps } from "../model/question";
import { impliesRevisits } from "../model/rules";
import type { Store } from "../model/store";
import { hasFeature } from "../model/terrain";

const FLAGS = ["allCells", "inOrder", "freeStart", "freeGoal", "edgeGoal", "loop", "revisit", "allKeys"] as const;
const COUNTS = ["cornerWalls", "maxSteps", "breakWalls"] as const;

export class QuestionPanel {
  readonly #kinds = radios("kind");
  readonly #onlySteps = element("only-steps", HTMLInputElement);
  readonly #moves = element("move-set", HTMLSelectElement);
  readonly #more = element("more-rules", HTMLDetailsElement);
  readonly #flags = FLAGS.map((rule) => [rule, element(`rule-${rule}`, HTMLInputElement)] as const);
  readonly #counts = COUNTS.map((rule) => [rule, element(`rule-${rule}`, HTMLInputElement)] as const);
  #shown?: Maze;

  constructor(private readonly store: Store) {
    const rule = (change: Partial<Rules>) => store.edit(withRules(store.maze, change));
    for (const kind of this.#kinds) kind.addEventListener("change", () => store.ask({ kind: kind.value as Kind }));
    this.#onlySteps.addEventListener("change", () => store.ask({ onlySteps: this.#onlySteps.checked }));
    this.#moves.addEventListener("change", () => rule({ moves: this.#moves.value }));
    for (const [name, box] of this.#flags) box.addEventListener("change", () => rule({ [name]: box.checked }));
    for (const [name, field] of this.#counts) {
      const typed = () => (field.value === "" ? undefined : field.valueAsNumber);
      field.addEventListener("input", () => field.validity.valid && rule({ [name]: typed() }));
      field.addEventListener("blur", () => this.render());
    }
  }

  render(): void {
    const { question, maze } = this.store;
    const [{ rules }, hasGoal] = [maze, question.kind !== "distances"];
    for (const kind of this.#kinds) kind.checked = kind.value === question.kind;
    show("only-steps-field", mayRestrictSteps(question));
    this.#onlySteps.checked = question.onlySteps;

    // A file may have any of the fifteen sets of sides.
    if (![...this.#moves.options].some(({ value }) => value === rules.moves)) {
      this.#moves.add(new Option(`Only ${[...rules.moves].join(", ")}`, rules.moves));
    }
    this.#moves.value = rules.moves;
    const bears: Partial<Record<keyof Rules, boolean>> = {
      inOrder: rules.via.length > 0 && !rules.loop,
      freeGoal: hasGoal && !rules.loop,
      edgeGoal: hasGoal && !rules.loop && !rules.freeGoal,
      loop: hasGoal,
      allKeys: hasFeature(maze, "key"),
      cornerWalls: hasDiagonals(rules),
      breakWalls: rules.moves !== "slide" || rules.breakWalls !== undefined,
    };
    for (const [name, input] of [...this.#flags, ...this.#counts]) {
      input.closest("label")?.toggleAttribute("hidden", bears[name] === false);
    }
    for (const [name, box] of this.#flags) {
      box.disabled = name === "revisit" && impliesRevisits(maze);
      box.checked = rules[name] || box.disabled;
    }
    for (const [name, field] of this.#counts) {
      const value = rules[name];
      if (value !== undefined) setNumber(field, value);
      else if (!field.matches(":focus:invalid")) field.value = "";
    }
    // A rule that is in force does not come hidden.
    const hasMore = rules.edgeGoal || rules.revisit || COUNTS.some((name) => rules[name] !== undefined);
    if (maze !== this.#shown) this.#more.open ||= hasMore;
    this.#shown = maze;
    show("set-aside", rules.loop && rules.at.length > 0);
  }
}
