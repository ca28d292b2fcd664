// Buttons that copy.

import { button, setText } from "../dom";

const CONFIRMATION_MS = 2000;

export function copyWith(id: string, text: () => string): void {
  let timer = 0;
  const copier = button(id, async () => {
    try {
      await navigator.clipboard.writeText(text());
      setText(copier, "Copied");
    } catch {
      setText(copier, "The browser refused");
    }
    clearTimeout(timer);
    timer = window.setTimeout(() => setText(copier, label), CONFIRMATION_MS);
  });
  const label = copier.textContent;
}
