// Play: an unsolved puzzle, with help on request.

import { Board } from "../board/board";
import { button, element, make, setText, show } from "../dom";
import type { Game } from "../model/game";
import { isDrawable, without } from "../model/marks";
import { formOf, type Puzzle, toPuzzleLink } from "../model/puzzle";
import { darkScheme } from "../palette";
import { bindUndo } from "../undo";
import { Chooser } from "./chooser";
import { Coach } from "./coach";
import { type Controls, Player } from "./hand";
import { puzzlePicture } from "./paint";
import { keepProgress } from "./progress";
import { howToDraw, type Status, statusOf, tallyOf, titleOf } from "./wording";

const MAKING: Status = { tone: "working", headline: "Making a puzzle…", detail: "" };

export class Play implements Controls {
  readonly chooser: Chooser;
  readonly #coach: Coach;
  readonly #player: Player;
  readonly #board: Board;
  readonly #panel = element("status", HTMLElement);
  readonly #countsDown = element("count-down", HTMLInputElement);
  readonly #consequences = element("consequences", HTMLElement);
  readonly #hint = button("hint-ask", () => this.#coach.hint());
  readonly #solve = button("solution", () => this.#coach.toggleSolution());
  readonly #obey = button("obey", () => {
    this.#coach.obey();
    this.#hint.focus();
  });
  readonly #restart = button("restart", () => this.game.mark([]));
  #isShown = false;
  #frame = 0;

  constructor(
    private readonly game: Game,
    open: (puzzle: Puzzle, isDraft: boolean) => void,
  ) {
    const update = () => this.#update();
    this.#coach = new Coach(game, update);
    this.chooser = new Chooser(game, this.#coach, open, update);
    this.#player = new Player(game, this, update);
    this.#board = new Board("play-", this.#player);
    button("check", () => this.#coach.check());
    button("help-stop", () => {
      this.chooser.making.stop();
      this.#coach.stopHelping();
    });
    const keys = [..."1234567890"].map((digit) => {
      const key = make("button", "", digit);
      key.addEventListener("click", () => this.#player.type(digit));
      return key;
    });
    button("keypad-erase", () => this.#player.erase()).before(...keys);
    bindUndo("play-", game);
    keepProgress(game);
    game.subscribe(update);
    darkScheme.addEventListener("change", update);
  }

  get tool(): Controls["tool"] {
    return this.chooser.tool;
  }

  get countsDown(): boolean {
    return this.#countsDown.checked;
  }

  get isLocked(): boolean {
    return this.#coach.solution !== undefined || this.chooser.making.isBusy || !this.game.hasPuzzle;
  }

  setShown(isShown: boolean): void {
    this.#isShown = isShown;
    if (!isShown) this.chooser.making.stop();
    this.#update();
  }

  #update(): void {
    if (!this.#isShown) return;
    document.body.dataset.busy = "true";
    this.#frame ||= requestAnimationFrame(() => this.#render());
  }

  #render(): void {
    this.#frame = 0;
    if (!this.#isShown) return;
    this.chooser.render();
    const [{ state, hasPuzzle }, coach, isMaking] = [this.game, this.#coach, this.chooser.making.isBusy];
    const [{ puzzle, marks, isDraft }, { advice, solution, isSolved }] = [state, coach];
    this.#board.show(puzzlePicture({ puzzle, marks: solution ?? marks, advice, isSolved }));

    const none: Status = { tone: "plain", headline: "No puzzle yet", detail: "Choose one." };
    const { tone, headline, detail } = isMaking ? MAKING : hasPuzzle || coach.remark ? statusOf(state, coach) : none;
    this.#panel.dataset.tone = tone;
    setText(element("play-headline", HTMLElement), headline);
    setText(element("play-detail", HTMLElement), detail);
    show("trial", !!advice?.consequences.length);
    this.#consequences.replaceChildren(...(advice?.consequences ?? []).map((text) => make("li", "", text)));

    const isPlaying = hasPuzzle && !isDraft && !isMaking;
    for (const id of ["hint-ask", "check"]) show(id, isPlaying && !isSolved);
    show("next-puzzle", isPlaying && isSolved);
    show("help-stop", isMaking || coach.isHelping);
    this.#solve.hidden = !isPlaying || isSolved || coach.isHelping;
    setText(this.#solve, solution ? "Hide solution" : "Solution");
    const isPending = advice?.kind === "next" && without(advice.facts.filter(isDrawable), marks).length > 0;
    this.#obey.hidden = !isPlaying || (advice?.kind !== "mistake" && !isPending);
    setText(this.#obey, advice?.kind === "mistake" ? "Take it back" : "Do it for me");
    [this.#restart.hidden, this.#restart.disabled] = [isDraft, marks.length === 0];

    show("keypad", hasPuzzle && this.#player.takesTyping && !isSolved);
    show("count-down-field", isPlaying && formOf(puzzle) === "numbers");
    setText(element("play-hint", HTMLElement), isPlaying ? howToDraw(puzzle) : "");
    setText(element("tally", HTMLElement), isPlaying ? tallyOf(state) : "");
    const pen = this.#player.isPenDown ? "Arrows draw · Space lifts the pen" : "Arrows move · Space lowers the pen";
    const keys = isDraft ? "Arrows move · Space uses the tool · Shift+arrow thin wall" : pen;
    setText(element("play-keys", HTMLElement), `${keys} · Delete erases`);
    // The end of the link's checksum tells two puzzles of one kind apart.
    const name = hasPuzzle ? `${titleOf(puzzle)} #${toPuzzleLink(puzzle).slice(-4)}` : "Play";
    document.title = `${isSolved ? "Solved: " : ""}${name} · mazewalk`;
    document.body.dataset.busy = String(isMaking || coach.isBusy);
  }
}
