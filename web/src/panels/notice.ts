// A line above the maze, on how a file was read or why something could not be done.

import { button, element, setText } from "../dom";

const notice = element("notice", HTMLElement);
const text = element("notice-text", HTMLElement);
const reread = element("notice-reread", HTMLButtonElement);
button("notice-close", dismiss);

/** A `reading` offers to read the file another way. */
export function notify(message: string, kind: "reading" | "error"): void {
  notice.className = kind;
  notice.hidden = false;
  reread.hidden = kind !== "reading";
  setText(text, message);
}

export function dismiss(): void {
  notice.hidden = true;
}
