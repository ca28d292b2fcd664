// The input of a dialog: what is typed into its text area, or a file.

import { element } from "../dom";

/** The largest file that is read. */
const MAX_BYTES = 32 << 20;

/** Laying out more text would hold up the page. */
const SHOWN_BYTES = 200_000;

const TYPING_PAUSE_MS = 250;

export interface Source {
  /** Empty, unless it is a file. */
  name: string;
  bytes: Uint8Array;
}

export function textSource(text: string): Source {
  const bytes = new TextEncoder().encode(text);
  checkLength("the text", bytes.length);
  return { name: "", bytes };
}

export async function fileSource(file: File): Promise<Source> {
  checkLength(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

function checkLength(name: string, bytes: number): void {
  if (bytes > MAX_BYTES) throw new Error(`${name} is over ${MAX_BYTES >> 20} MiB; the command line takes larger files`);
}

export class SourceField {
  readonly area: HTMLTextAreaElement;
  readonly #placeholder: string;
  /** What the text area stands for, until it is typed in. */
  #given?: Source;
  #pause = 0;

  /** `onTyped` is called at each key, and `onPause` after the last. */
  constructor(id: string, onTyped: () => void, onPause: (wasPasted: boolean) => void) {
    this.area = element(id, HTMLTextAreaElement);
    this.#placeholder = this.area.placeholder;
    this.area.addEventListener("input", (event) => {
      [this.#given, this.area.placeholder] = [undefined, this.#placeholder];
      onTyped();
      clearTimeout(this.#pause);
      const wasPasted = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType);
      this.#pause = window.setTimeout(() => onPause(wasPasted), wasPasted ? 0 : TYPING_PAUSE_MS);
    });
  }

  get source(): Source {
    return this.#given ?? { name: "", bytes: new TextEncoder().encode(this.area.value) };
  }

  /** The engine gets the bytes as they are. The text area only shows them, if they are short and plain text. */
  set source(source: Source) {
    const text = source.bytes.length <= SHOWN_BYTES ? new TextDecoder().decode(source.bytes) : "\0";
    const isShown = !text.includes("\0") && !text.includes("\ufffd");
    clearTimeout(this.#pause);
    this.#given = source;
    this.area.value = isShown ? text : "";
    this.area.placeholder = isShown ? this.#placeholder : `${source.name || "The pasted text"} (not shown)`;
  }
}
