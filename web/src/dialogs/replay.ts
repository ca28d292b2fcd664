// The page that `mazewalk explain --html` writes, in a sandbox.

import { button, element, make } from "../dom";
import { forEngine } from "../engine/answers";
import type { Store } from "../model/store";
import { Errand } from "./errand";

export function setUpReplay(store: Store): void {
  const errand = new Errand("replay");
  const holder = element("replay-holder", HTMLElement);
  errand.dialog.addEventListener("close", () => holder.replaceChildren());
  button("replay-open", async () => {
    errand.show();
    const html = await errand.call("explain", { maze: forEngine(store.maze), steps: store.question.steps });
    if (html === undefined) return;
    const frame = make("iframe", "");
    frame.sandbox.add("allow-scripts");
    [frame.title, frame.srcdoc] = ["The replay of the search", html];
    holder.replaceChildren(frame);
  });
}
