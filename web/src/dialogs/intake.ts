// Files, text and links that are chosen, dropped or pasted go to what reads their kind.

import { button, element, takesText } from "../dom";
import { linkIn } from "../model/fields";
import { notify } from "../notice";
import type { Site } from "../site";
import { messageOf } from "../words";
import { JudgeDialog } from "./judge";
import { OpenDialog } from "./open";
import { fileSource, type Source, textSource } from "./source";

export function setUpIntake(site: Site): void {
  const judge = new JudgeDialog(site);
  const open = new OpenDialog(site, (source) => judge.take(source, true));

  const complain = (message: string) => {
    const shown = [open, judge].find(({ errand }) => errand.dialog.open);
    if (shown) return shown.errand.complain(message);
    closeDialogs();
    notify(`${message}.`, "error");
  };

  const follow = (link: string) => {
    try {
      site.openLink(link);
      closeDialogs();
    } catch (error) {
      complain(`This link cannot be opened: ${messageOf(error)}`);
    }
  };

  const take = async (given: File | string) => {
    let source: Source;
    try {
      source = typeof given === "string" ? textSource(given) : await fileSource(given);
    } catch (error) {
      return complain(`Cannot open: ${messageOf(error)}`);
    }
    if (judge.errand.dialog.open) return judge.take(source, false);
    const isBatch = await open.errand.call("isBatch", { bytes: source.bytes });
    if (isBatch !== undefined) await (isBatch ? judge.take(source, true) : open.take(source));
  };

  const chooser = element("file", HTMLInputElement);
  for (const id of ["open-file", "judge-file"]) button(id, () => chooser.click());
  chooser.addEventListener("change", () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    // Or the same file could not be chosen again.
    chooser.value = "";
  });

  const receive = (event: Event, data: DataTransfer | null) => {
    const [file, text = ""] = [data?.files[0], data?.getData("text/plain")];
    // Cells copied from a spreadsheet come as text and as a picture of it.
    const given = event.type === "paste" ? text || file : (file ?? text);
    const link = given === text ? linkIn(text) : undefined;
    // Several lines are never meant for a field of one.
    const isOwn =
      event.target instanceof HTMLTextAreaElement || (takesText(event.target) && !/[\r\n]/.test(text.trim()));
    if (!given || (given === text && isOwn && !link)) return;
    event.preventDefault();
    if (link) follow(link);
    else take(given);
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
