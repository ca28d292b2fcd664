// Keeps the answer and the lengths in step with the task.

import { askedOfEngine, stepsAsked, type Task } from "../model/question";
import { allowsRevisits } from "../model/rules";
import type { Store } from "../model/store";
import { Inquiry } from "./inquiry";
import { Knowledge } from "./knowledge";

/** What is known is kept for this many mazes, so that an edit which is undone loses nothing. */
const MAZES_KEPT = 6;

/** Whether the question depends on T, and the engine can say which lengths have a route. */
export function hasLengths({ maze, question }: Task): boolean {
  return stepsAsked(question) !== undefined && !allowsRevisits(maze);
}

export class Answers {
  readonly outcome: Inquiry<"ask">;
  readonly lengths: Inquiry<"lengths">;
  /** The one used last comes last. */
  #kept: Knowledge[] = [];
  #followed?: Task;
  #isWanted = false;

  constructor(
    private readonly store: Store,
    readonly onChange: () => void,
  ) {
    this.outcome = new Inquiry("ask", onChange);
    this.lengths = new Inquiry("lengths", onChange);
    store.subscribe(() => this.#follow());
  }

  get both(): (Inquiry<"ask"> | Inquiry<"lengths">)[] {
    return [this.outcome, this.lengths];
  }

  get isBusy(): boolean {
    return this.both.some(({ status }) => status === "working");
  }

  /** Of the maze at hand. */
  get knowledge(): Knowledge {
    const { maze, isEditing } = this.store;
    const last = this.#kept.at(-1);
    if (last?.maze === maze) return last;
    const knowledge = this.#kept.find((kept) => kept.maze === maze) ?? new Knowledge(maze);
    // Undo never comes back to the middle of a stroke.
    const isPassing = isEditing && last?.maze !== this.store.past.at(-1)?.maze;
    const others = this.#kept.filter((kept) => kept !== knowledge && !(isPassing && kept === last));
    this.#kept = [...others.slice(1 - MAZES_KEPT), knowledge];
    return knowledge;
  }

  /** Nothing is worked out, or loaded, while nobody looks. */
  setWanted(isWanted: boolean): void {
    this.#isWanted = isWanted;
    this.#follow();
  }

  #follow(): void {
    const { state: task, question, isEditing } = this.store;
    if (!this.#isWanted) {
      for (const inquiry of this.both) inquiry.drop();
      this.#followed = undefined;
    } else if (task !== this.#followed) {
      this.#followed = task;
      const asked = { kind: question.kind, steps: stepsAsked(question), number: question.number };
      const [{ knowledge }, maze] = [this, askedOfEngine(task)];
      this.outcome.ask({ maze, ...asked }, knowledge.dossier(asked));
      if (hasLengths(task)) this.lengths.ask({ maze }, knowledge.lengths);
      else this.lengths.drop();
    }
    for (const inquiry of this.both) inquiry.setThorough(!isEditing);
  }
}
