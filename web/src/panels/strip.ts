// The slider for T, over a strip that shows what is known of each length.

import { button, element, freshContext, setNumber, setText } from "../dom";
import type { Answers } from "../engine/answers";
import { HAS_ROUTE, type Lengths, NO_ROUTE, UNDECIDED } from "../engine/protocol";
import { MAX_STEPS, type Maze, openCells } from "../model/maze";
import { mayRestrictSteps, stepsAsked } from "../model/question";
import type { Store } from "../model/store";
import { type Palette, palette } from "../palette";
import { grouped, plural } from "../words";

/** In CSS pixels. The style sheet makes the slider's thumb as wide. */
const THUMB = 22;
const BARS = 28;

/** The least room for a mark. With less, neighbouring lengths share one. */
const MARK = 3;

const STATES = { [NO_ROUTE]: "no route", [HAS_ROUTE]: "has a route", [UNDECIDED]: "still open" };

type State = keyof typeof STATES;

export class Strip {
  readonly #panel = element("lengths", HTMLElement);
  readonly #canvas = element("strip", HTMLCanvasElement);
  readonly #slider = element("slider", HTMLInputElement);
  readonly #field = element("steps", HTMLInputElement);
  readonly #summary = element("lengths-text", HTMLElement);
  readonly #shorter = button("shorter", () => this.#choose(this.#nearest(-1)));
  readonly #longer = button("longer", () => this.#choose(this.#nearest(1)));
  #maze?: Maze;
  #known?: Lengths;
  /** What is known of each length from 0. No route has more steps than there are open cells, so it ends there. */
  #states = new Uint8Array();
  /** The colours of the canvas, while it is up to date. */
  #drawnIn?: Palette;

  constructor(
    private readonly store: Store,
    private readonly answers: Answers,
  ) {
    this.#field.max = String(MAX_STEPS);
    for (const input of [this.#slider, this.#field]) {
      input.addEventListener("input", () => this.#choose(input.validity.valid ? input.valueAsNumber : undefined));
    }
    this.#field.addEventListener("blur", () => this.render());
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  render(): void {
    const [{ question }, { lengths }] = [this.store, this.answers];
    this.#learn();
    this.#slider.max = String(this.#most);
    setNumber(this.#slider, question.steps);
    setNumber(this.#field, question.steps);
    this.#slider.ariaValueText = `${plural(question.steps, "step")}: ${STATES[this.#state(question.steps)]}`;
    this.#shorter.ariaDisabled = String(this.#nearest(-1) === undefined);
    this.#longer.ariaDisabled = String(this.#nearest(1) === undefined);
    this.#panel.classList.toggle("aside", stepsAsked(question) === undefined);
    const summary = lengths.known ? `Lengths with a route: ${lengths.known.text.replace("\n", " · ")}` : "";
    setText(this.#summary, summary);
    this.#summary.title = summary;
    if (this.#drawnIn !== palette()) this.#draw();
  }

  get #most(): number {
    return this.#states.length - 1;
  }

  #state(steps: number): State {
    return (this.#states[steps] ?? NO_ROUTE) as State;
  }

  /** Takes in the lengths, and what the other question has settled, which may be ahead of them. */
  #learn(): void {
    const [{ maze, question }, { outcome, lengths }] = [this.store, this.answers];
    if (maze !== this.#maze) {
      this.#states = new Uint8Array(Math.max(1, openCells(maze)) + 1).fill(UNDECIDED);
      [this.#maze, this.#known, this.#drawnIn] = [maze, undefined, undefined];
    }
    const settle = (steps: number, state: number) => {
      if (this.#states[steps] !== UNDECIDED) return;
      this.#states[steps] = state;
      this.#drawnIn = undefined;
    };
    if (lengths.known && lengths.known !== this.#known) {
      this.#known = lengths.known;
      for (let steps = 0; steps <= this.#most; steps++) settle(steps, lengths.known.lengths[steps] ?? NO_ROUTE);
    }
    const steps = stepsAsked(question);
    if (outcome.known?.route) settle(outcome.known.route.moves.length, HAS_ROUTE);
    if (outcome.known?.answer === "no" && steps !== undefined) settle(steps, NO_ROUTE);
  }

  /** The next length that way that is known to have a route. */
  #nearest(way: 1 | -1): number | undefined {
    const first = Math.min(this.store.question.steps, this.#most + 1) + way;
    for (let steps = first; steps >= 0 && steps <= this.#most; steps += way) {
      if (this.#state(steps) === HAS_ROUTE) return steps;
    }
    return undefined;
  }

  #choose(steps: number | undefined): void {
    if (steps === undefined) return;
    this.store.ask(mayRestrictSteps(this.store.question) ? { steps, onlySteps: true } : { steps, kind: "exact" });
  }

  /** A route is a tall bar, an open length a broken one, and no route a low dash. */
  #draw(): void {
    const [{ clientWidth, clientHeight }, colours, most] = [this.#canvas, palette(), this.#most];
    const context = freshContext(this.#canvas, clientWidth, clientHeight);
    const pitch = (clientWidth - THUMB) / most;
    if (pitch <= 0) return;
    this.#drawnIn = colours;
    const sharp = (length: number) => Math.round(length * devicePixelRatio);
    // An even number, or marks would alternate between the lengths that parity allows and those that it does not.
    const group = pitch >= MARK ? 1 : 2 * Math.ceil(MARK / pitch / 2);
    const markOf = (first: number) => {
      const states = this.#states.subarray(first, first + group);
      return states.includes(UNDECIDED) ? UNDECIDED : states.includes(HAS_ROUTE) ? HAS_ROUTE : NO_ROUTE;
    };
    for (let first = 0, next = group; first <= most; first = next, next += group) {
      const mark = markOf(first);
      // Shared marks that are alike run together, since gaps of a pixel would only shimmer.
      while (group > 1 && next <= most && markOf(next) === mark) next += group;
      const width = group > 1 ? pitch * (next - first) : Math.min(0.72 * pitch, 14);
      const x = THUMB / 2 + ((first + next - 1) / 2) * pitch - width / 2;
      const bar = (top: number, height: number) =>
        context.fillRect(sharp(x), sharp(top), sharp(x + width) - sharp(x), sharp(height));
      context.fillStyle = { [NO_ROUTE]: colours.faint, [HAS_ROUTE]: colours.route, [UNDECIDED]: colours.open }[mark];
      if (mark === UNDECIDED) for (let top = 1; top < BARS; top += 6) bar(top, 3);
      else if (mark === HAS_ROUTE) bar(0, BARS);
      else bar(BARS - 2, 2);
    }

    const roundSteps = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);
    const every = roundSteps.find((steps) => steps * pitch >= 14 + 9 * String(most).length) ?? most;
    [context.fillStyle, context.textAlign, context.font] = [
      colours.faint,
      "center",
      `${sharp(11)}px system-ui, sans-serif`,
    ];
    for (let steps = 0; steps <= most; steps += every) {
      const x = THUMB / 2 + steps * pitch;
      const isCutOff = sharp(clientWidth - x) < context.measureText(grouped(steps)).width / 2;
      if (!isCutOff) context.fillText(grouped(steps), sharp(x), sharp(clientHeight - 2));
    }
  }
}
