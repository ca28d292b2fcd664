// Explore: the editor, whose answer follows each edit.

import { Board } from "../board/board";
import { element } from "../dom";
import { Answers } from "../engine/answers";
import { fixedEnds } from "../model/maze";
import type { Puzzle } from "../model/puzzle";
import { mazeAsked } from "../model/question";
import type { Store } from "../model/store";
import { darkScheme } from "../palette";
import { AnswerPanel } from "./answer";
import { Editor } from "./hand";
import { pictureOf } from "./paint";
import { QuestionPanel } from "./question";
import { Strip } from "./strip";
import { Toolbar } from "./toolbar";

/** While answers come within this time, the screen waits for them, so that the route does not blink at each edit. */
const PATIENCE_MS = 34;

export class Explore {
  readonly answers: Answers;
  readonly #board: Board;
  readonly #panels: { render(): void }[];
  readonly #headline = element("headline", HTMLElement);
  #isShown = false;
  #drawn: unknown[] = [];
  #answersAreQuick = false;
  #waiting = 0;
  #frame = 0;

  constructor(
    private readonly store: Store,
    play: (puzzle: Puzzle) => void,
  ) {
    const [answers, toolbar] = [new Answers(store, () => this.#update()), new Toolbar(store)];
    [this.answers, this.#board] = [answers, new Board("", new Editor(store, toolbar))];
    this.#panels = [
      toolbar,
      new QuestionPanel(store),
      new Strip(store, answers),
      new AnswerPanel(store, answers, play),
    ];
    store.subscribe(() => this.#update());
    darkScheme.addEventListener("change", () => this.#update());
  }

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    this.answers.setWanted(isShown);
    this.#answersAreQuick = false;
    this.#update();
  }

  #update(): void {
    if (!this.#isShown) return;
    document.body.dataset.busy = String(this.answers.isBusy);
    if (!this.answers.isBusy) this.#render();
    else if (this.#answersAreQuick) this.#waiting ||= window.setTimeout(() => this.#render(), PATIENCE_MS);
    else this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  /** The maze and the answers always go to the screen together. */
  #render(): void {
    clearTimeout(this.#waiting);
    cancelAnimationFrame(this.#frame);
    this.#waiting = this.#frame = 0;
    if (!this.#isShown) return;
    this.#answersAreQuick = !this.answers.isBusy;
    for (const panel of this.#panels) panel.render();
    const [{ maze, question, state }, { route, heat, distances, illustration }] = [
      this.store,
      this.answers.outcome.known ?? {},
    ];
    const drawn = [maze, question.kind === "distances", route, heat, distances, illustration, darkScheme.matches];
    if (drawn.some((part, index) => part !== this.#drawn[index])) {
      const idleGoals = question.kind === "distances" && fixedEnds(maze).includes("goal") ? maze.ends.goal : [];
      this.#board.show(pictureOf({ maze: mazeAsked(state), idleGoals, route, heat, distances, illustration }));
    }
    this.#drawn = drawn;
    document.title = `${this.#headline.textContent} · ${maze.rows}×${maze.columns} maze · mazewalk`;
  }
}
