// The engine's work for a dialog: one call at a time, which the next one or closing the dialog ends.

import { element, setText } from "../dom";
import { type CallOptions, Lane } from "../engine/lane";
import { type Input, moduleFor, type Name, type Output } from "../engine/protocol";
import { messageOf, sentence } from "../words";

const lanes = { solving: new Lane("solving"), puzzles: new Lane("puzzles"), files: new Lane("files") };

export class Errand {
  readonly dialog: HTMLDialogElement;
  readonly #fault: HTMLElement;
  #control = new AbortController();

  /** The dialog with that id is busy during a call, and shows in `#ID-fault` why one failed. */
  constructor(id: string) {
    this.dialog = element(id, HTMLDialogElement);
    this.#fault = element(`${id}-fault`, HTMLElement);
    // The event comes late, when the dialog may be open again.
    this.dialog.addEventListener("close", () => this.dialog.open || this.stop());
  }

  show(): void {
    this.complain("");
    for (const other of document.querySelectorAll("dialog")) if (other !== this.dialog) other.close();
    if (!this.dialog.open) this.dialog.showModal();
  }

  complain(message: string): void {
    setText(this.#fault, sentence(message));
  }

  stop(): void {
    this.#control.abort();
    this.dialog.ariaBusy = "false";
  }

  /** Nothing, if the call was stopped or failed. */
  async call<N extends Name>(
    name: N,
    input: Input<N>,
    options?: CallOptions<Output<N>>,
  ): Promise<Output<N> | undefined> {
    this.stop();
    this.#control = new AbortController();
    const { signal } = this.#control;
    this.complain("");
    this.dialog.ariaBusy = "true";
    try {
      return await lanes[moduleFor(name)].call(name, input, { ...options, signal });
    } catch (error) {
      if (signal.aborted) return undefined;
      this.show();
      this.complain(messageOf(error));
      return undefined;
    } finally {
      if (!signal.aborted) this.dialog.ariaBusy = "false";
    }
  }
}
