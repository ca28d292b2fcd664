// One question at a time, from a first glance to the answer, with all that is known on the way.

import { messageOf } from "../words";
import { Lane } from "./lane";
import type { Input, Output } from "./protocol";

/** Most questions end within the first try, and giving that up costs nothing. */
const FIRST_TRY_SECONDS = 0.05;
const SECOND_TRY_SECONDS = 0.25;

/** `resting` is short of an answer, while no more than a first try is wanted. */
export type Status = "working" | "resting" | "stopped" | "done" | "failed";

/** All that is known of one question. It outlasts the asking, so that coming back to the question loses nothing. */
export interface Dossier<T> {
  status: Status;
  /** The answer, or the best so far. */
  known?: T;
  /** What to keep of an old output and a new one, since work that starts afresh at first knows less than before. */
  merge(old: T, fresh: T): T;
}

export class Inquiry<N extends "ask" | "lengths"> {
  /** The engine's line on its progress, or the cause of a failure. */
  remark = "";

  readonly #lane = new Lane("solving");
  #asked?: { input: Input<N>; dossier: Dossier<Output<N>> };
  #control = new AbortController();
  #isThorough = false;

  constructor(
    private readonly name: N,
    private readonly onChange: () => void,
  ) {}

  get status(): Status {
    return this.#asked?.dossier.status ?? "done";
  }

  /** It is always about the latest question. */
  get known(): Output<N> | undefined {
    return this.#asked?.dossier.known;
  }

  /** Gives up the question before. One that was answered, or stopped, is left so. */
  ask(input: Input<N>, dossier: Dossier<Output<N>>): void {
    if (dossier === this.#asked?.dossier) return;
    this.drop();
    this.#asked = { input, dossier };
    if (dossier.status !== "done" && dossier.status !== "stopped") this.resume();
  }

  drop(): void {
    this.#control.abort();
    [this.#asked, this.remark] = [undefined, ""];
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
    if (!this.#asked) return;
    this.#control.abort();
    this.#control = new AbortController();
    const [{ signal }, { input, dossier }] = [this.#control, this.#asked];
    [dossier.status, this.remark] = ["working", ""];
    this.#pursue(input, dossier, signal).catch((error) => {
      if (!signal.aborted) this.#halt("failed", messageOf(error));
    });
  }

  async #pursue(input: Input<N>, dossier: Dossier<Output<N>>, signal: AbortSignal): Promise<void> {
    const onPartial = (known: Output<N>) => {
      dossier.known = dossier.known ? dossier.merge(dossier.known, known) : known;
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

    if (await decides(FIRST_TRY_SECONDS)) return this.#halt("done");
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
    if (this.#asked) this.#asked.dossier.status = status;
    this.remark = remark;
    this.onChange();
  }
}
