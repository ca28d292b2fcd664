// One question at a time, from a first glance to the answer, with all that is known on the way.

import { messageOf } from "../words";
import { Lane } from "./lane";
import type { Input, Output } from "./protocol";

/** Most questions end within the first try, and giving that up costs nothing. */
const FIRST_TRY_SECONDS = 0.05;
const SECOND_TRY_SECONDS = 0.25;

/** `resting` is short of an answer, while no more than a first try is wanted. */
export type Status = "working" | "resting" | "stopped" | "done" | "failed";

export class Inquiry<N extends "ask" | "lengths"> {
  status: Status = "done";
  /** The answer, or the best so far. It is always about the latest question. */
  known?: Output<N>;
  /** The engine's line on its progress, or the cause of a failure. */
  remark = "";

  readonly #lane = new Lane("solving");
  #input?: Input<N>;
  #control = new AbortController();
  #isThorough = false;

  /** `doubt` measures what an output leaves open, since work that starts afresh at first knows less than before. */
  constructor(
    private readonly name: N,
    private readonly doubt: (output: Output<N>) => number,
    private readonly onChange: () => void,
  ) {}

  /** Forgets the question before, and all that was known about it. */
  ask(input: Input<N>): void {
    [this.#input, this.known] = [input, undefined];
    this.resume();
  }

  /** Whether to go on after the first try. */
  setThorough(isThorough: boolean): void {
    const rests = this.#isThorough && !isThorough && this.status === "working" && this.known !== undefined;
    this.#isThorough = isThorough;
    if (rests) this.#halt("resting");
    else if (isThorough && this.status === "resting") this.resume();
  }

  stop(): void {
    if (this.status === "working") this.#halt("stopped");
  }

  resume(): void {
    if (!this.#input) return;
    this.#control.abort();
    this.#control = new AbortController();
    const { signal } = this.#control;
    [this.status, this.remark] = ["working", ""];
    this.#pursue(this.#input, signal).catch((error) => {
      if (!signal.aborted) this.#halt("failed", messageOf(error));
    });
  }

  async #pursue(input: Input<N>, signal: AbortSignal): Promise<void> {
    const onPartial = (known: Output<N>) => {
      if (!this.known || !known.outOfTime || this.doubt(known) <= this.doubt(this.known)) this.known = known;
      this.onChange();
    };
    const onProgress = (progress: string) => {
      this.remark = progress;
      this.onChange();
    };
    const decides = async (seconds?: number) => {
      const known = await this.#lane.call(this.name, input, { signal, seconds, onPartial, onProgress });
      signal.throwIfAborted();
      onPartial(known);
      return !known.outOfTime;
    };

    if (!this.known && (await decides(FIRST_TRY_SECONDS))) return this.#halt("done");
    if (!this.#isThorough) return this.#halt("resting");
    // Work without a limit has to be ended by force, so it waits until the last such work is gone.
    if (this.#lane.lingerMs > 0) {
      if (await decides(SECOND_TRY_SECONDS)) return this.#halt("done");
      await new Promise((resolve) => setTimeout(resolve, this.#lane.lingerMs));
    }
    await decides();
    this.#halt("done");
  }

  #halt(status: Status, remark = ""): void {
    this.#control.abort();
    [this.status, this.remark] = [status, remark];
    this.onChange();
  }
}
