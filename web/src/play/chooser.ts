// Where puzzles come from: made to a kind, a size and a level, or typed in.

import { button, element, radios, setNumber, show } from "../dom";
import { resizedDraft, takesThinWalls, withKind } from "../model/draft";
import type { Game } from "../model/game";
import { emptyMaze } from "../model/maze";
import { faultOf, type Puzzle, type PuzzleKind, puzzleOf, puzzleOn } from "../model/puzzle";
import { bindSize } from "../size-fields";
import type { Coach } from "./coach";
import { Job } from "./job";

export class Chooser {
  readonly making: Job;
  readonly #kinds = radios("puzzle-kind");
  readonly #levels = radios("level");
  readonly #tools = radios("draft-tool");
  readonly #side = element("side", HTMLSelectElement);
  readonly #steps = element("draft-steps", HTMLInputElement);
  #shown?: Puzzle;
  #shownLevel?: string;

  constructor(
    private readonly game: Game,
    private readonly coach: Coach,
    private readonly open: (puzzle: Puzzle, isDraft: boolean) => void,
    onChange: () => void,
  ) {
    this.making = new Job(onChange);
    for (const kind of this.#kinds) {
      kind.addEventListener("change", () =>
        game.state.isDraft ? game.compose(withKind(game.puzzle, this.#kind)) : this.make(),
      );
    }
    for (const input of [this.#side, ...this.#levels]) input.addEventListener("change", () => this.make());
    for (const tool of this.#tools) tool.addEventListener("change", onChange);
    this.#steps.addEventListener("input", () => {
      if (this.#steps.validity.valid) game.compose({ ...game.puzzle, steps: this.#steps.valueAsNumber });
    });
    bindSize(
      "draft-",
      game,
      () => game.puzzle,
      (rows, columns) => game.compose(resizedDraft(game.puzzle, rows, columns)),
    );
    for (const id of ["another", "next-puzzle"]) button(id, () => this.make());
    button("type-in", () => this.typeIn());
    button("edit-clues", () => open(game.puzzle, true));
    button("draft-done", () => {
      const fault = faultOf(game.puzzle);
      if (fault) coach.complain(fault);
      else open(game.puzzle, false);
    });
  }

  get tool(): "clue" | "wall" | "thin" {
    const tool = this.#tools.find(({ checked }) => checked)?.value;
    return tool === "wall" || (tool === "thin" && takesThinWalls(this.game.puzzle)) ? tool : "clue";
  }

  get #kind(): PuzzleKind {
    return (this.#kinds.find(({ checked }) => checked)?.value ?? "zip") as PuzzleKind;
  }

  make(wanted = this.#kind): void {
    // The Numberlinks that the engine makes are Flows.
    const kind = wanted === "numberlink" ? "flow" : wanted;
    this.#choose(kind);
    const level = this.#levels.find(({ checked }) => checked)?.value ?? "easy";
    this.making.run(
      "newPuzzle",
      { kind, level, side: Number(this.#side.value), seed: Math.floor(Math.random() * 2 ** 32) },
      (subject) => {
        const puzzle = puzzleOf(subject);
        if (puzzle) this.open(puzzle, false);
        else this.coach.complain("the engine made a puzzle that the page cannot show");
      },
      (cause) => this.coach.complain(cause),
    );
  }

  typeIn(): void {
    const side = Number(this.#side.value);
    this.open(puzzleOn(emptyMaze(side, side), this.#kind, []), true);
  }

  render(): void {
    const [{ puzzle, isDraft }, { level }] = [this.game.state, this.coach];
    // The choice follows the puzzle, so that another one is like it.
    if (puzzle !== this.#shown && this.game.hasPuzzle) {
      this.making.stop();
      this.#choose(puzzle.kind);
      if ([...this.#side.options].some(({ value }) => Number(value) === puzzle.rows))
        this.#side.value = String(puzzle.rows);
    }
    const graded =
      level !== this.#shownLevel && !this.making.isBusy && this.#levels.find(({ value }) => value === level);
    if (graded) graded.checked = true;
    [this.#shown, this.#shownLevel] = [puzzle, level];
    for (const tool of this.#tools) {
      tool.disabled = tool.value === "thin" && !takesThinWalls(puzzle);
      tool.checked = tool.value === this.tool;
    }
    setNumber(this.#steps, puzzle.steps);
    show("kind-numberlink", isDraft || this.#kind === "numberlink");
    show("levels", !isDraft && this.#kind !== "exact");
    show("draft-steps-field", isDraft && puzzle.kind === "exact");
    for (const id of ["draft-tools", "draft-size", "draft-done"]) show(id, isDraft);
    for (const id of ["side-field", "type-in"]) show(id, !isDraft);
    show("edit-clues", !isDraft && this.game.hasPuzzle);
  }

  #choose(kind: PuzzleKind): void {
    for (const radio of this.#kinds) radio.checked = radio.value === kind;
  }
}
