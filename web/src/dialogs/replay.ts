// The page that `mazewalk explain --html` writes, in a sandbox.

import { button, element, make } from "../dom";
import { forEngine } from "../model/rules";
import type { Store } from "../model/store";
import { Errand } from "./errand";

/** Keys that are pressed in the sandbox do not reach the dialog. */
const ESCAPE = `<script>addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage(key, "*"))</script>`;

export function setUpReplay(store: Store): void {
  const errand = new Errand("replay");
  const holder = element("replay-holder", HTMLElement);
  errand.dialog.addEventListener("close", () => holder.replaceChildren());
  addEventListener("message", ({ source }) => {
    if (source && source === holder.querySelector("iframe")?.contentWindow) errand.dialog.close();
  });
  button("replay-open", async () => {
    errand.show();
    const html = await errand.call("explain", { maze: forEngine(store.maze), steps: store.question.steps });
    if (html === undefined) return;
    const frame = make("iframe", "");
    frame.sandbox.add("allow-scripts");
    [frame.title, frame.srcdoc] = ["The replay of the search", html + ESCAPE];
    // Or Space would press the dialog's close button.
    frame.addEventListener("load", () => frame.contentWindow?.focus());
    holder.replaceChildren(frame);
  });
}
