// The two fields for the size of a grid.

import { element } from "./dom";
import type { History } from "./model/history";
import type { Grid } from "./model/maze";
import { notify } from "./notice";
import { messageOf, sentence } from "./words";

/** `resize` may throw. A field has `data-typed` while it says more than the grid does. */
export function bindSize(
  prefix: string,
  history: History<unknown, unknown>,
  grid: () => Grid,
  resize: (rows: number, columns: number) => void,
): void {
  for (const side of ["rows", "columns"] as const) {
    const field = element(prefix + side, HTMLInputElement);
    let shown = 0;
    const reset = () => {
      shown = field.valueAsNumber = grid()[side];
      delete field.dataset.typed;
    };
    field.addEventListener("input", () => field.toggleAttribute("data-typed", field.valueAsNumber !== shown));
    // Not on each key: the 1 of 12 would cut the grid down.
    field.addEventListener("change", () => {
      const size = { rows: grid().rows, columns: grid().columns };
      size[side] = field.valueAsNumber;
      try {
        resize(size.rows, size.columns);
      } catch (error) {
        notify(sentence(messageOf(error)), "error");
      }
      reset();
    });
    field.addEventListener("blur", reset);
    history.subscribe(() => grid()[side] !== shown && reset());
    reset();
  }
}
