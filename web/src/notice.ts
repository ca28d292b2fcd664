// A line above the board, on how a file was read or why something could not be done.

import { button, element, setText } from "./dom";

const notice = element("notice", HTMLElement);
const text = element("notice-text", HTMLElement);
const reread = element("notice-reread", HTMLButtonElement);
button("notice-close", dismiss);

let subject: () => unknown = () => undefined;
let about: unknown;

/** A `reading` offers to read the file another way. */
export function notify(message: string, kind: "reading" | "error"): void {
  notice.className = kind;
  notice.hidden = false;
  reread.hidden = kind !== "reading";
  setText(text, message);
  about = subject();
}

/** A notice lasts only while `current` gives what it did at the time. Returns the function that sees to it. */
export function tieNotices(current: () => unknown): () => void {
  subject = current;
  return () => {
    if (about !== subject()) dismiss();
  };
}

function dismiss(): void {
  notice.hidden = true;
}
