// The answer, and what can be done next with it.

import { button, element, setText } from "../dom";
import type { Answers } from "../engine/answers";
import { hasRules } from "../model/maze";
import type { Store } from "../model/store";
import { wording } from "./wording";

/** Longer routes are for the eye, and for the command line. */
const MOVES_SHOWN = 400;

export class AnswerPanel {
  readonly #panel = element("answer", HTMLElement);
  readonly #headline = element("headline", HTMLElement);
  readonly #detail = element("detail", HTMLElement);
  readonly #moves = element("moves", HTMLElement);
  readonly #legend = element("heat-legend", HTMLElement);
  readonly #replay = element("replay-open", HTMLButtonElement);
  readonly #previous = button("previous-route", () => this.#turn(-1));
  readonly #next = button("next-route", () => this.#turn(1));
  readonly #others = button("other-routes", () => {
    this.store.ask({ kind: "list", onlySteps: this.store.question.kind === "exact" });
    this.#next.hidden = false;
    this.#next.focus();
  });
  readonly #stop = button("stop", () => this.#stopOrResume());

  constructor(
    private readonly store: Store,
    private readonly answers: Answers,
  ) {
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && answers.isBusy && !document.querySelector("dialog[open]")) this.#stopOrResume();
    });
  }

  render(): void {
    const [{ maze, question }, { outcome, both, isBusy }] = [this.store, this.answers];
    const [{ tone, headline, detail }, { known }] = [wording(question, outcome), outcome];
    this.#panel.dataset.tone = tone;
    this.#panel.ariaBusy = String(outcome.status === "working");
    setText(this.#headline, headline);
    setText(this.#detail, detail);
    const moves = known?.route?.moves ?? "";
    setText(this.#moves, moves.length > MOVES_SHOWN ? "" : moves);
    this.#legend.hidden = !known?.heat;

    this.#previous.hidden = this.#next.hidden = question.kind !== "list";
    // Not `disabled`, which would drop the focus of someone who pages by keyboard.
    this.#previous.ariaDisabled = String(this.#number === 1);
    this.#next.ariaDisabled = String(known?.number !== question.number);
    this.#others.hidden = !known?.route || question.kind === "list" || question.kind === "longest";
    this.#replay.hidden = question.kind !== "exact" || hasRules(maze) || tone === "error";
    this.#stop.hidden = !isBusy && !both.some(({ status }) => status === "stopped");
    setText(this.#stop, isBusy ? "Stop" : "Go on");
  }

  get #number(): number {
    return this.answers.outcome.known?.number ?? this.store.question.number;
  }

  #turn(by: number): void {
    const { outcome } = this.answers;
    const isAtEnd = outcome.status === "done" && outcome.known?.number !== this.store.question.number;
    if (by > 0 ? !isAtEnd : this.#number > 1) this.store.ask({ number: this.#number + by });
  }

  #stopOrResume(): void {
    const { both, isBusy } = this.answers;
    for (const inquiry of both) {
      if (isBusy) inquiry.stop();
      else if (inquiry.status === "stopped") inquiry.resume();
    }
    this.answers.onChange();
  }
}
