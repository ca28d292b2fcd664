// What the engine says about the puzzle in play: its level, hints, whether it is solved, and its solution.

import type { Advice, Output } from "../engine/protocol";
import type { Game, Position } from "../model/game";
import { adding, finishedLines, isDrawable, type Marks, marksOf, without } from "../model/marks";
import { type Puzzle, subjectOf } from "../model/puzzle";
import { Job } from "./job";

export class Coach {
  level?: string;
  /** Why the puzzle is no proper one. */
  flaw?: string;
  advice?: Advice;
  /** The reply to the last request, where that is no advice. */
  remark?: { text: string; isGood: boolean };
  /** Once nothing seems left to draw: what the checker has against the marks, if anything. */
  finish?: { fault?: string };
  /** While it is shown. The player's own marks stay as they are. */
  solution?: Marks;

  readonly #grading: Job;
  readonly #helping: Job;
  readonly #verifying: Job;
  #seen?: Position;

  constructor(
    private readonly game: Game,
    private readonly onChange: () => void,
  ) {
    [this.#grading, this.#helping, this.#verifying] = [new Job(onChange), new Job(onChange), new Job(onChange)];
    game.subscribe(() => this.#follow());
  }

  get isHelping(): boolean {
    return this.#helping.isBusy;
  }

  get isBusy(): boolean {
    return this.#grading.isBusy || this.isHelping || this.#verifying.isBusy;
  }

  get isSolved(): boolean {
    return this.finish !== undefined && this.finish.fault === undefined;
  }

  /** What a hint rules out cannot be drawn, so it is noted for the player. */
  hint(): void {
    this.#advise((advice) => {
      const notes = advice.kind === "next" ? advice.facts.filter((fact) => !isDrawable(fact)) : [];
      this.game.mark(adding(this.game.marks, notes));
      this.advice = advice;
    });
  }

  check(): void {
    this.#advise((advice) => {
      if (advice.kind === "mistake") this.advice = advice;
      else this.remark = { text: "no mistake so far", isGood: true };
    });
  }

  /** Draws what the hint has shown, or takes back the mistake. */
  obey(): void {
    const [{ marks }, { kind, facts = [] }] = [this.game, this.advice ?? {}];
    this.game.mark(kind === "mistake" ? without(marks, facts) : adding(marks, facts));
  }

  toggleSolution(): void {
    const [{ puzzle }, wasShown] = [this.game, this.solution !== undefined];
    this.stopHelping();
    if (wasShown) return;
    const show = (lines: Output<"solution">) => {
      this.solution = marksOf(puzzle, lines);
    };
    this.#helping.run("solution", { subject: subjectOf(puzzle) }, show, (cause) => this.complain(cause));
  }

  stopHelping(): void {
    this.#helping.stop();
    this.advice = this.remark = this.solution = undefined;
    this.onChange();
  }

  complain(text: string): void {
    this.remark = { text, isGood: false };
    this.onChange();
  }

  #advise(take: (advice: Advice) => void): void {
    const { puzzle, marks } = this.game;
    this.stopHelping();
    const fail = (cause: string) => this.complain(`hints and checks need a puzzle with one solution, and ${cause}`);
    this.#helping.run("hint", { subject: subjectOf(puzzle), marks }, take, fail);
  }

  #follow(): void {
    const [before, { puzzle, marks, isDraft }, { advice }] = [this.#seen, this.game.state, this];
    if (before === this.game.state) return;
    this.#seen = this.game.state;
    const isNew = before?.puzzle !== puzzle || before.isDraft !== isDraft;
    this.#helping.stop();
    this.#verifying.stop();
    this.remark = this.finish = this.solution = undefined;
    // A hint stays lit while the player is drawing it.
    const isPending = advice?.kind === "next" && without(advice.facts.filter(isDrawable), marks).length > 0;
    if (isNew || !isPending) this.advice = undefined;
    if (isNew) {
      this.#grading.stop();
      this.level = this.flaw = undefined;
      if (!isDraft) this.#grade(puzzle);
    }
    const lines = isDraft ? undefined : finishedLines(puzzle, marks);
    const finish = (fault?: string) => {
      this.finish = { fault };
    };
    if (lines) this.#verifying.run("verify", { subject: subjectOf(puzzle), lines }, finish, finish);
  }

  #grade(puzzle: Puzzle): void {
    const [take, fail] = [
      (level?: string) => Object.assign(this, { level }),
      (flaw: string) => Object.assign(this, { flaw }),
    ];
    this.#grading.run("grade", { subject: subjectOf(puzzle) }, take, fail);
  }
}
