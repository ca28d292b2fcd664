// Files and text that are chosen, dropped or pasted go to the dialog that reads their kind.

import { button, element, takesText } from "../dom";
import type { Store } from "../model/store";
import { notify } from "../panels/notice";
import { messageOf } from "../words";
import { JudgeDialog } from "./judge";
import { OpenDialog } from "./open";
import { fileSource, type Source, textSource } from "./source";

export function setUpIntake(store: Store): void {
  const [open, judge] = [new OpenDialog(store), new JudgeDialog(store)];

  const take = async (given: File | string) => {
    let source: Source;
    try {
      source = typeof given === "string" ? textSource(given) : await fileSource(given);
    } catch (error) {
      const shown = [open, judge].find(({ errand }) => errand.dialog.open);
      if (shown) shown.errand.complain(`cannot open: ${messageOf(error)}`);
      else notify(`Cannot open: ${messageOf(error)}.`, "error");
      return;
    }
    const isBatch = judge.errand.dialog.open || (await open.errand.call("isBatch", { bytes: source.bytes }));
    if (isBatch !== undefined) await (isBatch ? judge : open).take(source);
  };

  const chooser = element("file", HTMLInputElement);
  for (const id of ["open-file", "judge-file"]) button(id, () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    // Or the same file could not be chosen again.
    chooser.value = "";
  });

  const receive = (event: Event, data: DataTransfer | null) => {
    const [file, text] = [data?.files[0], data?.getData("text/plain")];
    // Cells copied from a spreadsheet come as text and as a picture of it.
    const given = event.type === "paste" ? text || file : (file ?? text);
    if (!given || (given === text && takesText(event.target))) return;
    event.preventDefault();
    take(given);
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
