// Answers a batch in either judge format. Any of its cases opens in the editor.

import { button, element, make, setText } from "../dom";
import type { Judged } from "../engine/protocol";
import { MAX_STEPS } from "../model/maze";
import { question } from "../model/question";
import type { Store } from "../model/store";
import { dismiss } from "../panels/notice";
import { grouped, plural } from "../words";
import { copyWith } from "./clipboard";
import { Errand } from "./errand";
import { showFault } from "./fault";
import { type Source, SourceField } from "./source";

const PAGE = 100;

const WORDS: Record<string, string> = { Y: "YES", N: "NO", "?": "UNKNOWN" };

export class JudgeDialog {
  readonly errand = new Errand("judge");
  readonly #results = element("judge-results", HTMLElement);
  readonly #summary = element("judge-summary", HTMLElement);
  readonly #cases = element("judge-cases", HTMLElement);
  readonly #first = element("judge-first", HTMLInputElement);
  readonly #firstField = element("judge-first-field", HTMLElement);
  readonly #field = new SourceField(
    "judge-text",
    () => this.#clear(),
    () => this.#judge(),
  );
  #verdicts = "";
  #isComplete = false;
  #frame = 0;

  constructor(private readonly store: Store) {
    button("judge-show", () => {
      this.errand.show();
      if (!this.#isComplete) this.#judge();
    });
    button("judge-stop", () => {
      this.errand.stop();
      this.#render();
    });
    copyWith("judge-copy", () => this.#verdicts.replace(/./g, (letter) => `${WORDS[letter]}\n`));
    this.#first.addEventListener("input", () => this.#render());
  }

  async take(source: Source): Promise<void> {
    this.#field.source = source;
    this.errand.show();
    await this.#judge();
  }

  #clear(): void {
    this.errand.stop();
    this.errand.complain("");
    [this.#verdicts, this.#isComplete, this.#first.value, this.#results.hidden] = ["", false, "1", true];
    this.#cases.replaceChildren();
  }

  async #judge(): Promise<void> {
    this.#clear();
    const { name, bytes } = this.#field.source;
    if (bytes.length === 0 || !this.errand.dialog.open) return;
    const onPartial = ({ verdicts }: Judged) => {
      this.#verdicts += verdicts;
      this.#frame ||= requestAnimationFrame(() => this.#render());
    };
    const judging = this.errand.call("judge", { bytes }, { onPartial });
    this.#results.hidden = false;
    this.#render();
    const judged = await judging;
    if (!judged) return;
    this.#isComplete = !judged.fault;
    if (judged.fault) showFault(element("judge-fault", HTMLElement), judged.fault, name);
    this.#render();
  }

  #render(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const verdicts = this.#verdicts;
    const tallies = Object.entries(WORDS).flatMap(([letter, word]) => {
      const times = verdicts.length - verdicts.replaceAll(letter, "").length;
      return times > 0 ? [`${grouped(times)} ${word}`] : [];
    });
    const unfinished = this.errand.dialog.ariaBusy === "true" ? "working…" : "the rest is not answered";
    const parts = [plural(verdicts.length, "case"), ...tallies, ...(this.#isComplete ? [] : [unfinished])];
    setText(this.#summary, parts.join(" · "));

    this.#firstField.hidden = verdicts.length <= PAGE;
    const first = Math.max(1, Math.min(Math.floor(this.#first.valueAsNumber) || 1, verdicts.length)) - 1;
    // Buttons that stay are kept, so that one can be pressed while more answers come in.
    if (this.#cases.dataset.first !== String(first)) this.#cases.replaceChildren();
    this.#cases.dataset.first = String(first);
    for (let index = first + this.#cases.childElementCount; index < Math.min(first + PAGE, verdicts.length); index++) {
      const word = WORDS[verdicts.charAt(index)] ?? "";
      const opener = make(
        "button",
        word.toLowerCase(),
        make("span", "", `Case ${index + 1}`),
        " ",
        make("strong", "", word),
      );
      opener.addEventListener("click", () => this.#open(index));
      this.#cases.append(opener);
    }
  }

  async #open(index: number): Promise<void> {
    const found = await this.errand.call("judgeCase", { bytes: this.#field.source.bytes, index });
    if (!found) return;
    const { maze, steps } = found;
    if (steps !== undefined && steps > MAX_STEPS)
      return this.errand.complain(`T here is at most ${grouped(MAX_STEPS)}`);
    this.store.open({ maze, question: steps === undefined ? question("shortest", 0) : question("exact", steps) });
    this.errand.dialog.close();
    dismiss();
  }
}
