// Answers the input of a judge's problem. Any of its cases opens in the editor.

import { button, element, make, setText } from "../dom";
import type { Batch, Judged } from "../engine/protocol";
import { MAX_STEPS } from "../model/maze";
import { question } from "../model/question";
import { fromEngine } from "../model/rules";
import type { Site } from "../site";
import { grouped, plural } from "../words";
import { copyWith } from "./clipboard";
import { Errand } from "./errand";
import { showFault } from "./fault";
import { type Source, SourceField } from "./source";

const PAGE = 100;

const WORDS = ["YES", "NO", "UNKNOWN"];

/** The characters of a case's output that fit on its button. */
const SHOWN = 24;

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
  readonly #problem = element("judge-problem", HTMLSelectElement);
  #outputs: string[] = [];
  #tallies = new Map<string, number>();
  #isComplete = false;
  #frame = 0;

  constructor(private readonly site: Site) {
    button("judge-show", async () => {
      this.errand.show();
      if (!this.#isComplete) await this.#judge();
    });
    this.#problem.addEventListener("change", () => this.#judge());
    button("judge-stop", () => {
      this.errand.stop();
      this.#render();
    });
    copyWith("judge-copy", () => this.#outputs.map((output) => `${output}\n`).join(""));
    this.#first.addEventListener("input", () => this.#render());
  }

  /** Input that `isDetected` is of one of the two problems that need no name. */
  async take(source: Source, isDetected: boolean): Promise<void> {
    if (isDetected) this.#problem.value = "";
    this.#field.source = source;
    this.errand.show();
    await this.#judge();
  }

  #clear(): void {
    this.errand.stop();
    this.errand.complain("");
    [this.#outputs, this.#isComplete, this.#first.value, this.#results.hidden] = [[], false, "1", true];
    this.#tallies.clear();
    this.#cases.replaceChildren();
  }

  get #batch(): Batch {
    return { bytes: this.#field.source.bytes, problem: this.#problem.value || undefined };
  }

  async #judge(): Promise<void> {
    this.#clear();
    if (!this.errand.dialog.open) return;
    if (this.#problem.length === 1) {
      const problems = await this.errand.call("problems", {});
      if (!problems) return;
      this.#problem.append(...problems.map(([name, title]) => new Option(title, name)));
    }
    const { name, bytes } = this.#field.source;
    if (bytes.length === 0) return;
    const onPartial = ({ outputs }: Judged) => {
      for (const output of outputs.split("\0").slice(0, -1)) {
        this.#outputs.push(output);
        if (WORDS.includes(output)) this.#tallies.set(output, (this.#tallies.get(output) ?? 0) + 1);
      }
      this.#frame ||= requestAnimationFrame(() => this.#render());
    };
    const judging = this.errand.call("judge", this.#batch, { onPartial });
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
    const verdicts = this.#outputs;
    const tallies = WORDS.flatMap((word) => {
      const times = this.#tallies.get(word);
      return times ? [`${grouped(times)} ${word}`] : [];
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
      const output = (verdicts[index] ?? "").replaceAll("\n", " ");
      const word = output.length > SHOWN ? `${output.slice(0, SHOWN)}…` : output;
      const opener = make(
        "button",
        WORDS.includes(word) ? word.toLowerCase() : "",
        make("span", "", `Case ${index + 1}`),
        " ",
        make("strong", "", word),
      );
      opener.addEventListener("click", () => this.#open(index));
      this.#cases.append(opener);
    }
  }

  async #open(index: number): Promise<void> {
    const found = await this.errand.call("judgeCase", { batch: this.#batch, index });
    if (!found) return;
    const [{ maze, steps }, { command }] = [found.subject, found];
    if (steps !== undefined && steps > MAX_STEPS)
      return this.errand.complain(`T here is at most ${grouped(MAX_STEPS)}`);
    const asked = question(command === "reach" ? "shortest" : command, steps ?? 0);
    this.site.openTask({
      maze: fromEngine(maze),
      question: { ...asked, onlySteps: command === "count" && steps !== undefined },
    });
    this.errand.dialog.close();
  }
}
