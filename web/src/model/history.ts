// A state with undo and redo, in which all that a stroke does is one step.

/** Undo goes back this many steps. */
const STEPS = 200;

export abstract class History<State, Step = State> {
  /** Whether a pointer is down on the board. */
  isDrawing = false;
  readonly #listeners: (() => void)[] = [];
  /** All as it was before the stroke, once that has changed anything. */
  #before?: [state: State, past: Step[], future: Step[]];

  constructor(
    public state: State,
    public past: Step[] = [],
    public future: Step[] = [],
  ) {}

  /** The state that a step leads to, and the step that leads back. */
  protected abstract take(step: Step): [State, Step];

  /** Whether the stroke has changed anything, so that more changes are likely to follow. */
  get isEditing(): boolean {
    return this.#before !== undefined;
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  beginStroke(): void {
    this.isDrawing = true;
  }

  endStroke(): void {
    this.interrupt();
    this.set(this.state);
  }

  /** Takes the stroke back and leaves no trace of it, as when its finger turns out to be one of a pinch. */
  cancelStroke(): void {
    if (this.#before) [this.state, this.past, this.future] = this.#before;
    this.endStroke();
  }

  undo(): void {
    this.#travel(this.past, this.future);
  }

  redo(): void {
    this.#travel(this.future, this.past);
  }

  forget(): void {
    [this.past, this.future] = [[], []];
    this.set(this.state);
  }

  /** What the pointer does from now until it lifts counts for nothing. */
  protected interrupt(): void {
    [this.isDrawing, this.#before] = [false, undefined];
  }

  /** Goes to a state from which undo takes the step `back`. */
  protected change(state: State, back: Step): void {
    if (!this.#before) {
      if (this.isDrawing) this.#before = [this.state, this.past, this.future];
      [this.past, this.future] = [[...this.past.slice(1 - STEPS), back], []];
    }
    this.set(state);
  }

  protected set(state: State): void {
    this.state = state;
    for (const listener of this.#listeners) listener();
  }

  #travel(from: Step[], to: Step[]): void {
    const step = this.isDrawing ? undefined : from.pop();
    if (!step) return;
    const [state, back] = this.take(step);
    to.push(back);
    this.set(state);
  }
}
