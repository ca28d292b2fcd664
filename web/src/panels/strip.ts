// The slider for T, over a strip that shows what is known of each length.

import { button, element, freshContext, setNumber, setText } from "../dom";
import type { Answers } from "../engine/answers";
import { HAS_ROUTE, NO_ROUTE, UNDECIDED } from "../engine/protocol";
import { MAX_STEPS, type Maze, openCells } from "../model/maze";
import { mayRestrictSteps, stepsAsked } from "../model/question";
import type { Store } from "../model/store";
import { palette } from "../palette";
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
  /** The last length on the strip: no route has more steps than there are open cells. */
  #most = 1;
  /** Lengths that the other question has settled for this maze, which may be ahead of the strip's own search. */
  readonly #settled = new Map<number, State>();

  constructor(
    private readonly store: Store,
    private readonly answers: Answers,
  ) {
    this.#field.max = String(MAX_STEPS);
    for (const input of [this.#slider, this.#field]) {
      input.addEventListener("input", () => this.#choose(input.validity.valid ? input.valueAsNumber : undefined));
    }
    this.#field.addEventListener("blur", () => this.render());
    new ResizeObserver(() => this.render()).observe(this.#canvas);
  }

  render(): void {
    const [{ maze, question }, { outcome, lengths }] = [this.store, this.answers];
    if (maze !== this.#maze) {
      [this.#maze, this.#most] = [maze, Math.max(1, openCells(maze))];
      this.#settled.clear();
    }
    const steps = stepsAsked(question);
    if (outcome.known?.route) this.#settled.set(outcome.known.route.moves.length, HAS_ROUTE);
    if (outcome.known?.answer === "no" && steps !== undefined) this.#settled.set(steps, NO_ROUTE);

    this.#slider.max = String(this.#most);
    setNumber(this.#slider, question.steps);
    setNumber(this.#field, question.steps);
    this.#slider.ariaValueText = `${plural(question.steps, "step")}: ${STATES[this.#state(question.steps)]}`;
    this.#shorter.ariaDisabled = String(this.#nearest(-1) === undefined);
    this.#longer.ariaDisabled = String(this.#nearest(1) === undefined);
    this.#panel.classList.toggle("aside", steps === undefined);
    const summary = lengths.known ? `Lengths with a route: ${lengths.known.text.replace("\n", " · ")}` : "";
    setText(this.#summary, summary);
    this.#summary.title = summary;
    this.#draw();
  }

  #state(steps: number): State {
    const { known } = this.answers.lengths;
    return this.#settled.get(steps) ?? (known ? ((known.lengths[steps] ?? NO_ROUTE) as State) : UNDECIDED);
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
    const sharp = (length: number) => Math.round(length * devicePixelRatio);
    // An even number, or marks would alternate between the lengths that parity allows and those that it does not.
    const group = pitch >= MARK ? 1 : 2 * Math.ceil(MARK / pitch / 2);
    const width = group > 1 ? pitch * group : Math.min(0.72 * pitch, 14);
    for (let first = 0; first <= most; first += group) {
      let [hasRoute, isOpen] = [false, false];
      for (let steps = first; steps < first + group && steps <= most; steps++) {
        const state = this.#state(steps);
        hasRoute ||= state === HAS_ROUTE;
        isOpen ||= state === UNDECIDED;
      }
      const x = THUMB / 2 + (first + (group - 1) / 2) * pitch - width / 2;
      const bar = (top: number, height: number) =>
        context.fillRect(sharp(x), sharp(top), sharp(x + width) - sharp(x), sharp(height));
      context.fillStyle = isOpen ? colours.open : hasRoute ? colours.route : colours.faint;
      if (isOpen) for (let top = 1; top < BARS; top += 6) bar(top, 3);
      else if (hasRoute) bar(0, BARS);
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
