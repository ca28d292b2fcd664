// Reads a maze. A file that is clear opens at once; anything else is shown here first, with the ways to read it.

import { paint } from "../board/paint";
import { Viewport } from "../board/viewport";
import { button, element, freshContext, make } from "../dom";
import type { Offer, Reading, Refusal, Settings } from "../engine/protocol";
import { hasRules, type Maze } from "../model/maze";
import type { Store } from "../model/store";
import { notify } from "../panels/notice";
import { sentence, typeset } from "../words";
import { Errand } from "./errand";
import { showFault } from "./fault";
import { type Source, SourceField } from "./source";

/** In CSS pixels. */
const PREVIEW = { width: 230, height: 150 };

export class OpenDialog {
  readonly errand = new Errand("open");
  readonly #fault = element("open-fault", HTMLElement);
  readonly #choices = element("open-choices", HTMLElement);
  readonly #more = element("open-more", HTMLDetailsElement);
  readonly #options = element("open-options", HTMLFormElement);
  readonly #field = new SourceField(
    "open-text",
    () => this.#clear(),
    () => this.#preview(),
  );

  constructor(private readonly store: Store) {
    const show = () => {
      this.errand.show();
      this.#preview();
    };
    button("open-show", show);
    button("notice-reread", () => {
      this.#more.open = true;
      show();
    });
    this.#options.addEventListener("input", () => this.#preview());
    this.#options.addEventListener("submit", (event) => event.preventDefault());
  }

  async take(source: Source): Promise<void> {
    this.#field.source = source;
    this.#options.reset();
    const result = await this.#read();
    if (!result) return;
    if ("maze" in result) return this.#accept(result);
    this.errand.show();
    this.#offer(result);
  }

  #clear(): void {
    this.errand.stop();
    this.errand.complain("");
    this.#choices.replaceChildren();
  }

  #read(): Promise<Reading | Refusal | undefined> {
    this.#clear();
    const typed = [...new FormData(this.#options)].filter(([, value]) => value !== "");
    return this.errand.call("read", {
      bytes: this.#field.source.bytes,
      settings: Object.fromEntries(typed) as Settings,
    });
  }

  async #preview(): Promise<void> {
    if (this.#field.source.bytes.length === 0) return this.#clear();
    const result = await this.#read();
    if (result) this.#offer(result);
  }

  #offer(result: Reading | Refusal): void {
    const wanted = "maze" in result ? [] : result.wanted;
    for (const field of this.#options.querySelectorAll("[name]")) {
      field.classList.toggle("wanted", wanted.includes(field.getAttribute("name") ?? ""));
    }
    this.#more.open ||= wanted.length > 0;
    if (!("maze" in result)) showFault(this.#fault, result.fault, this.#field.source.name);
    const offers = "maze" in result ? [{ description: result.note, settings: {}, reading: result }] : result.offers;
    this.#choices.replaceChildren(...offers.map((offer) => this.#choice(offer)));
  }

  #choice({ description, settings, reading }: Offer): HTMLElement {
    const action = make("strong", "", reading ? "Open this maze" : "Read it so");
    const choice = make(
      "button",
      "choice",
      reading ? preview(reading.maze) : "",
      make("span", "", sentence(description)),
      action,
    );
    choice.addEventListener("click", () => {
      for (const [name, value] of Object.entries(settings)) {
        const field = this.#options.elements.namedItem(name);
        if (field && "value" in field) field.value = value;
      }
      if (reading) this.#accept(reading);
      else this.#preview();
    });
    return choice;
  }

  #accept({ maze, note, steps }: Reading): void {
    const [{ name }, asked] = [this.#field.source, this.store.question];
    // The T of another maze means nothing for this one.
    const kind = steps !== undefined ? "exact" : hasRules(maze) ? "solve" : "shortest";
    this.store.open({ maze, question: { ...asked, kind, steps: steps ?? asked.steps, number: 1 } });
    this.errand.dialog.close();
    notify(name ? `${name}: ${typeset(note)}` : sentence(note), "reading");
  }
}

function preview(maze: Maze): HTMLCanvasElement {
  const [canvas, view] = [make("canvas", ""), new Viewport()];
  const context = freshContext(canvas, PREVIEW.width, PREVIEW.height);
  view.frame(maze, canvas.width, canvas.height);
  paint(context, { maze }, view);
  return canvas;
}
