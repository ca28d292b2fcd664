// One kind of work for Play. Each has a worker of its own, so that none waits for another.

import { Lane } from "../engine/lane";
import type { Input, Name, Output } from "../engine/protocol";
import { messageOf } from "../words";

export class Job {
  isBusy = false;
  readonly #lane = new Lane("puzzles");
  #control = new AbortController();

  constructor(private readonly onChange: () => void) {}

  /** Ends the call before. If this one is ended in turn, neither callback is called. */
  run<N extends Name>(
    name: N,
    input: Input<N>,
    take: (output: Output<N>) => void,
    fail: (cause: string) => void,
  ): void {
    this.stop();
    this.#control = new AbortController();
    const { signal } = this.#control;
    const finish = (action: () => void) => {
      if (signal.aborted) return;
      this.isBusy = false;
      action();
      this.onChange();
    };
    this.isBusy = true;
    this.#lane.call(name, input, { signal }).then(
      (output) => finish(() => take(output)),
      (error) => finish(() => fail(messageOf(error))),
    );
    this.onChange();
  }

  stop(): void {
    this.#control.abort();
    this.isBusy = false;
  }
}
