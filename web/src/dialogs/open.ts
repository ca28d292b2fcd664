// Reads a maze or a puzzle. A file that is clear opens at once; anything else is shown here first, with the ways to read it.

import { preview } from "../board/preview";
import { button, element, make } from "../dom";
import type { Offer, Reading, Refusal, Settings } from "../engine/protocol";
import { pictureOf } from "../explore/paint";
import { MAX_STEPS } from "../model/maze";
import { type Puzzle, puzzleOf, type Subject } from "../model/puzzle";
import { firstQuestion } from "../model/question";
import { fromEngine } from "../model/rules";
import { notify } from "../notice";
import { puzzlePicture } from "../play/paint";
import type { Site } from "../site";
import { grouped, messageOf, sentence, typeset } from "../words";
import { Errand } from "./errand";
import { showFault } from "./fault";
import { type Source, SourceField } from "./source";

/** In CSS pixels. */
const PREVIEW = [230, 150] as const;

export class OpenDialog {
  readonly errand = new Errand("open");
  readonly #fault = element("open-fault", HTMLElement);
  readonly #choices = element("open-choices", HTMLElement);
  readonly #more = element("open-more", HTMLDetailsElement);
  readonly #options = element("open-options", HTMLFormElement);
  readonly #further = element("open-further", HTMLTextAreaElement);
  readonly #field = new SourceField(
    "open-text",
    () => {
      this.#clear();
      // A choice was about the text that it was offered for, and no setting acts unseen.
      if (this.#isChosen || !this.#more.open) this.#forgetSettings();
    },
    (wasPasted) => this.#preview(wasPasted),
  );
  #isChosen = false;

  constructor(
    private readonly site: Site,
    private readonly judge: (source: Source) => void,
  ) {
    const show = () => {
      this.errand.show();
      this.#preview();
    };
    button("open-show", () => {
      this.#forgetSettings();
      this.#more.open = false;
      show();
    });
    button("notice-reread", () => {
      this.#more.open = true;
      show();
    });
    this.#options.addEventListener("input", () => this.#preview());
    this.#options.addEventListener("submit", (event) => event.preventDefault());
  }

  async take(source: Source): Promise<void> {
    this.#field.source = source;
    this.#forgetSettings();
    const result = await this.#read();
    if (!result) return;
    if ("subject" in result) return this.#accept(result);
    this.errand.show();
    this.#offer(result);
  }

  #forgetSettings(): void {
    this.#options.reset();
    this.#isChosen = false;
  }

  #clear(): void {
    this.errand.stop();
    this.errand.complain("");
    this.#choices.replaceChildren();
  }

  get #settings(): Settings {
    const typed = [...new FormData(this.#options)].filter(([, value]) => value !== "") as Settings;
    const lines = [...this.#further.value.matchAll(/^[ \t]*-*(\S+)[ \t]*(.*?)[ \t]*$/gm)];
    return [...typed, ...lines.map(([, option = "", value = ""]): Settings[0] => [option, value])];
  }

  #read(): Promise<Reading | Refusal | undefined> {
    this.#clear();
    return this.errand.call("read", { bytes: this.#field.source.bytes, settings: this.#settings });
  }

  /** Judge input that was pasted goes on to its reader. While it is typed it may yet become a maze. */
  async #preview(wasPasted = false): Promise<void> {
    const { source } = this.#field;
    this.#clear();
    if (source.bytes.length === 0 || !this.errand.dialog.open) return;
    const isBatch = this.#settings.length === 0 && (await this.errand.call("isBatch", { bytes: source.bytes }));
    if (isBatch && wasPasted) this.judge(source);
    else if (isBatch)
      this.#choices.append(choice("This is judge input.", "Answer its cases", () => this.judge(source)));
    else if (isBatch !== undefined) this.#offer(await this.#read());
  }

  #offer(result: Reading | Refusal | undefined): void {
    if (!result) return;
    const wanted = "subject" in result ? [] : result.wanted;
    for (const field of this.#options.querySelectorAll("[name]")) {
      field.classList.toggle("wanted", wanted.includes(field.getAttribute("name") ?? ""));
    }
    this.#more.open ||= wanted.length > 0 || this.#settings.length > 0;
    if (!("subject" in result)) showFault(this.#fault, result.fault, this.#field.source.name);
    const offers = "subject" in result ? [{ description: result.note, settings: [], reading: result }] : result.offers;
    try {
      this.#choices.replaceChildren(...offers.map((offer) => this.#choice(offer)));
    } catch (error) {
      this.errand.complain(messageOf(error));
    }
  }

  #choice({ description, settings, reading }: Offer): HTMLElement {
    const puzzle = reading && this.#toPlay(reading.subject);
    const action = puzzle ? "Play this puzzle" : reading ? "Open this maze" : "Read it so";
    const made = choice(sentence(description), action, () => {
      for (const [option, value] of settings) {
        const field = this.#options.elements.namedItem(option);
        if (field && "value" in field) field.value = value;
        else this.#further.value = `${this.#further.value}\n${option} ${value}`.trim();
        this.#isChosen = true;
      }
      if (reading) this.#accept(reading);
      else this.#preview();
    });
    const picture = puzzle
      ? puzzlePicture({ puzzle, marks: [] })
      : reading && pictureOf({ maze: fromEngine(reading.subject.maze) });
    if (picture) made.prepend(preview(picture, ...PREVIEW));
    return made;
  }

  /** Explore opens all that it can. Elsewhere a puzzle is for playing, and so opens unsolved. */
  #toPlay(subject: Subject): Puzzle | undefined {
    const puzzle = this.site.screen !== "explore" || subject.pairs ? puzzleOf(subject) : undefined;
    return puzzle?.kind === "exact" && this.site.screen !== "play" ? undefined : puzzle;
  }

  #accept({ subject, note }: Reading): void {
    try {
      if ((subject.steps ?? 0) > MAX_STEPS) throw new Error(`T here is at most ${grouped(MAX_STEPS)}`);
      const [puzzle, maze] = [this.#toPlay(subject), fromEngine(subject.maze)];
      if (puzzle) this.site.openPuzzle(puzzle);
      else this.site.openTask({ maze, question: firstQuestion(maze, subject.steps) });
    } catch (error) {
      this.errand.show();
      this.errand.complain(messageOf(error));
      return;
    }
    const { name } = this.#field.source;
    this.errand.dialog.close();
    notify(name ? `${name}: ${typeset(note)}` : sentence(note), "reading");
  }
}

function choice(description: string, action: string, act: () => void): HTMLElement {
  const made = make("button", "choice", make("span", "", description), make("strong", "", action));
  made.addEventListener("click", act);
  return made;
}
