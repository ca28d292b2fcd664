// The answer, and what can be done next with it.

import { button, element, setText, show } from "../dom";
import type { Answers } from "../engine/answers";
import { PUZZLE_KINDS, type Puzzle, puzzleLike, puzzleOf } from "../model/puzzle";
import { allowsRevisits, forEngine, isPlain } from "../model/rules";
import type { Store } from "../model/store";
import { amount } from "../words";
import { range } from "./scene";
import { wording } from "./wording";

/** Longer routes are for the eye, and for the command line. */
const MOVES_SHOWN = 400;

export class AnswerPanel {
  readonly #panel = element("answer", HTMLElement);
  readonly #headline = element("headline", HTMLElement);
  readonly #detail = element("detail", HTMLElement);
  readonly #shownWhy = element("shown-why", HTMLElement);
  readonly #moves = element("moves", HTMLElement);
  readonly #least = element("heat-least", HTMLElement);
  readonly #most = element("heat-most", HTMLElement);
  readonly #likeness = element("likeness", HTMLElement);
  readonly #play = button("play-it", () => {
    const puzzle = puzzleLike(this.store.maze);
    if (puzzle) this.play(puzzle);
  });
  readonly #replay = element("replay-open", HTMLButtonElement);
  readonly #previous = button("previous-route", () => this.#turn(-1));
  readonly #next = button("next-route", () => this.#turn(1));
  readonly #others = button("other-routes", () => {
    this.store.ask({ kind: "list", onlySteps: this.store.question.kind === "exact" });
    this.#next.hidden = false;
    this.#next.focus();
  });
  readonly #stop = button("stop", ({ detail: clicks }) => {
    // The second click of a double click finds the button already saying the opposite.
    if (clicks < 2) this.#stopOrResume();
  });

  constructor(
    private readonly store: Store,
    private readonly answers: Answers,
    private readonly play: (puzzle: Puzzle) => void,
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
    setText(this.#shownWhy, known?.illustration ? `On the board: ${known.illustration.caption}.` : "");
    const moves = known?.route?.moves ?? "";
    setText(this.#moves, moves.length > MOVES_SHOWN ? "" : moves);
    show("heat-legend", !!(known?.heat ?? known?.distances));
    setText(this.#least, known?.distances ? "0" : "0 %");
    setText(this.#most, known?.distances ? amount(range(known.distances)[1]) : "100 %");
    this.#offerPuzzle();

    const mayList =
      !allowsRevisits(maze) && maze.ends.start.length + maze.ends.goal.length === 2 && !maze.rules.edgeGoal;
    this.#previous.hidden = this.#next.hidden = question.kind !== "list";
    // Not `disabled`, which would drop the focus of someone who pages by keyboard.
    this.#previous.ariaDisabled = String(this.#number === 1);
    this.#next.ariaDisabled = String(!known?.route || !!known.isLast);
    this.#others.hidden = !known?.route || !["exact", "solve", "shortest"].includes(question.kind) || !mayList;
    this.#replay.hidden = question.kind !== "exact" || !isPlain(maze) || tone === "error";
    this.#stop.hidden = !isBusy && !both.some(({ status }) => status === "stopped");
    setText(this.#stop, isBusy ? "Stop" : "Go on");
  }

  /** Numbers and cells to pass mean something else here than in a Zip, which those who copy one in must be told. */
  #offerPuzzle(): void {
    const { maze } = this.store;
    const puzzle = puzzleLike(maze);
    const isOnlyLike = !!puzzle && puzzle.kind !== puzzleOf({ maze: forEngine(maze) })?.kind;
    const meaning = maze.rules.at.length > 0 ? "numbers count steps" : "a route runs from S to D";
    setText(this.#likeness, isOnlyLike ? `If this is a Zip, that is not its answer: here ${meaning}.` : "");
    this.#play.hidden = !puzzle;
    setText(this.#play, `Play as ${PUZZLE_KINDS[puzzle?.kind ?? "zip"].title}`);
  }

  get #number(): number {
    return this.answers.outcome.known?.number ?? this.store.question.number;
  }

  #turn(by: number): void {
    const { known, status } = this.answers.outcome;
    const isAtEnd = known?.isLast || (status === "done" && !known?.route);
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
