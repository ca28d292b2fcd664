// Explore's task, and its history.

import { History } from "./history";
import type { Maze } from "./maze";
import type { Question, Task } from "./question";

/** A step of history has a question only if it replaced that too. */
export type Step = Pick<Task, "maze"> & Partial<Task>;

export class Store extends History<Task, Step> {
  get maze(): Maze {
    return this.state.maze;
  }

  get question(): Question {
    return this.state.question;
  }

  ask(change: Partial<Question>): void {
    this.set({ maze: this.maze, question: { ...this.question, number: 1, ...change } });
  }

  edit(maze: Maze): void {
    if (maze !== this.maze) this.change({ maze, question: { ...this.question, number: 1 } }, { maze: this.maze });
  }

  open(task: Task): void {
    this.interrupt();
    this.change(task, this.state);
  }

  protected take(step: Step): [Task, Step] {
    return [{ question: { ...this.question, number: 1 }, ...step }, step.question ? this.state : { maze: this.maze }];
  }
}
