// The slider for T, over a strip that shows what is known of each length.

import { button, element, freshContext, setNumber, setText, show } from "../dom";
import { type Answers, hasLengths } from "../engine/answers";
import { HAS_ROUTE, NO_ROUTE, UNDECIDED } from "../engine/protocol";
import { MAX_STEPS } from "../model/maze";
import { stepsAsked } from "../model/question";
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
  /** What is known of each length from 0. */
  #states: Uint8Array = new Uint8Array();
  /** The colours of the canvas, while it is up to date. */
  #drawnIn?: Palette;
  #told?: string;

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
    const [{ question, state }, { lengths, knowledge }] = [this.store, this.answers];
    const hasStrip = hasLengths(state) && lengths.status !== "failed" && lengths.known?.answer !== "refused";
    show("lengths", stepsAsked(question) !== undefined);
    this.#panel.classList.toggle("bare", !hasStrip);
    setNumber(this.#field, question.steps);
    if (!hasStrip) return;
    const { states } = knowledge;
    if (states !== this.#states) [this.#states, this.#drawnIn, this.#told] = [states, undefined, undefined];
    this.#slider.max = String(this.#most);
    setNumber(this.#slider, question.steps);
    this.#slider.ariaValueText = `${plural(question.steps, "step")}: ${STATES[this.#state(question.steps)]}`;
    this.#shorter.ariaDisabled = String(this.#nearest(-1) === undefined);
    this.#longer.ariaDisabled = String(this.#nearest(1) === undefined);
    const isDecided = lengths.known && lengths.known.answer !== "unknown";
    this.#summary.title = isDecided ? `Lengths with a route: ${lengths.known?.text}` : this.#soFar();
    setText(this.#summary, this.#summary.title);
    if (this.#drawnIn !== palette()) this.#draw();
  }

  /** From all that is known, since the other questions may be ahead of the lengths. */
  #soFar(): string {
    const tally = (state: State) => this.#states.reduce((sum, other) => sum + Number(other === state), 0);
    this.#told ??= `So far ${plural(tally(HAS_ROUTE), "length")} with a route, and ${grouped(tally(UNDECIDED))} still open`;
    return this.#told;
  }

  get #most(): number {
    return this.#states.length - 1;
  }

  #state(steps: number): State {
    return (this.#states[steps] ?? NO_ROUTE) as State;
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
    if (steps !== undefined) this.store.ask({ steps });
  }

  /** A route is a tall bar, an open length a broken one, and no route a low dash. */
  #draw(): void {
    const [{ clientWidth, clientHeight }, colours, most] = [this.#canvas, palette(), this.#most];
    const context = freshContext(this.#canvas, clientWidth, clientHeight);
    const pitch = (clientWidth - THUMB) / most;
    if (pitch <= 0 || most < 1) return;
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
