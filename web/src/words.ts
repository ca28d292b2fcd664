// Numbers and errors in words.

export function grouped(number: number | bigint): string {
  return number.toLocaleString("en-US");
}

export function plural(number: number | bigint, noun: string): string {
  return `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
}

/** Messages quote with backticks, as suits a terminal. */
export function typeset(message: string): string {
  return message.replace(/`(.+?)`/g, "“$1”");
}

/** One of the engine's messages, which begin in lower case, as a sentence. */
export function sentence(text: string): string {
  return text && typeset(`${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A cost, which need not be whole. */
export function amount(number: number): string {
  const notation = number >= 1e15 || (number > 0 && number < 1e-4) ? "scientific" : "standard";
  const digits = Number.isInteger(number) && notation === "standard" ? 21 : 7;
  return number.toLocaleString("en-US", { notation, maximumSignificantDigits: digits });
}
