// Keeps the answer and the lengths in step with the task.

import { type Maze, rulesInForce } from "../model/maze";
import { stepsAsked } from "../model/question";
import type { Store } from "../model/store";
import { Inquiry } from "./inquiry";
import { type Lengths, type Outcome, UNDECIDED } from "./protocol";

/** A maze as the engine takes it. */
export function forEngine(maze: Maze): Maze {
  return { ...maze, rules: rulesInForce(maze) };
}

export class Answers {
  readonly outcome: Inquiry<"ask">;
  readonly lengths: Inquiry<"lengths">;
  #maze?: Maze;
  #question = "";

  constructor(
    private readonly store: Store,
    readonly onChange: () => void,
  ) {
    this.outcome = new Inquiry("ask", gap, onChange);
    this.lengths = new Inquiry("lengths", undecided, onChange);
    store.subscribe(() => this.#follow());
    this.#follow();
  }

  get both(): (Inquiry<"ask"> | Inquiry<"lengths">)[] {
    return [this.outcome, this.lengths];
  }

  get isBusy(): boolean {
    return this.both.some(({ status }) => status === "working");
  }

  #follow(): void {
    const { maze, question, isEditing } = this.store;
    const asked = { kind: question.kind, steps: stepsAsked(question), number: question.number };
    const [isNewMaze, key] = [maze !== this.#maze, JSON.stringify(asked)];
    if (isNewMaze || key !== this.#question) this.outcome.ask({ maze: forEngine(maze), ...asked });
    if (isNewMaze) this.lengths.ask({ maze: forEngine(maze) });
    [this.#maze, this.#question] = [maze, key];
    this.outcome.setThorough(!isEditing);
    // Beside another question, the lengths are not worth a second core.
    this.lengths.setThorough(!isEditing && asked.steps !== undefined);
  }
}

function gap({ bound, route, count }: Outcome): number {
  return (bound ?? 0) - (route?.moves.length ?? 0) - (count ? 1 : 0);
}

function undecided({ lengths }: Lengths): number {
  return lengths.reduce((sum, state) => sum + Number(state === UNDECIDED), 0);
}
