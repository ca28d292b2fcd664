// The task at hand, and its history.

import type { Maze } from "./maze";
import type { Question, Task } from "./question";

/** Undo goes back this many edits. */
const HISTORY = 200;

/** A step of history has a question only if it replaced that too. */
export type Step = Pick<Task, "maze"> & Partial<Task>;

export class Store {
  /** Whether a pointer is down on the maze. All that it does until it lifts is one step of history. */
  isDrawing = false;
  /** Whether that stroke has changed the maze, so that more changes are likely to follow. */
  isEditing = false;
  readonly #listeners: (() => void)[] = [];

  constructor(
    public task: Task,
    readonly past: Step[] = [],
    readonly future: Step[] = [],
  ) {}

  get maze(): Maze {
    return this.task.maze;
  }

  get question(): Question {
    return this.task.question;
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  ask(change: Partial<Question>): void {
    this.#set({ maze: this.maze, question: { ...this.question, number: 1, ...change } });
  }

  edit(maze: Maze): void {
    if (maze === this.maze) return;
    if (!this.isEditing) this.#record({ maze: this.maze });
    this.isEditing = this.isDrawing;
    this.#set({ maze, question: { ...this.question, number: 1 } });
  }

  open(task: Task): void {
    this.#record(this.task);
    this.isDrawing = this.isEditing = false;
    this.#set(task);
  }

  beginStroke(): void {
    this.isDrawing = true;
  }

  endStroke(): void {
    this.isDrawing = this.isEditing = false;
    this.#set(this.task);
  }

  /** Takes the stroke back and leaves no trace of it, as when its finger turns out to be one of a pinch. */
  cancelStroke(): void {
    if (this.isEditing) this.#travel(this.past, []);
    this.endStroke();
  }

  undo(): void {
    if (!this.isDrawing) this.#travel(this.past, this.future);
  }

  redo(): void {
    if (!this.isDrawing) this.#travel(this.future, this.past);
  }

  #travel(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    to.push(step.question ? this.task : { maze: this.maze });
    this.#set({ question: { ...this.question, number: 1 }, ...step });
  }

  #record(step: Step): void {
    if (this.past.push(step) > HISTORY) this.past.shift();
    this.future.length = 0;
  }

  #set(task: Task): void {
    this.task = task;
    for (const listener of this.#listeners) listener();
  }
}
