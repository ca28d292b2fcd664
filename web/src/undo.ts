// The buttons and the keys for undo and redo.

import { button } from "./dom";
import type { History } from "./model/history";

/** The buttons' ids begin with `prefix`. The keys work while the buttons are shown. */
export function bindUndo(prefix: string, history: History<unknown, unknown>): void {
  const [undo, redo] = [button(`${prefix}undo`, () => history.undo()), button(`${prefix}redo`, () => history.redo())];
  const render = () => {
    [undo.disabled, redo.disabled] = [history.past.length === 0, history.future.length === 0];
  };
  history.subscribe(render);
  render();
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (undo.closest("[hidden]") || document.querySelector("dialog[open]")) return;
    // Also in a field: its own undo would bring back a size, and not what that had cut off.
    event.preventDefault();
    const typed = document.querySelector("input[data-typed]");
    if (typed) typed.dispatchEvent(new Event("blur"));
    else if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  });
}
