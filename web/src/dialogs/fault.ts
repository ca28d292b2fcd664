// An input's fault, with the line that holds it.

import { make } from "../dom";
import type { Fault } from "../engine/protocol";
import { sentence, typeset } from "../words";

export function showFault(target: HTMLElement, { message, excerpt }: Fault, name = ""): void {
  target.replaceChildren(name ? `${name}: ${typeset(message)}` : sentence(message));
  if (!excerpt) return;
  const [first = " ", ...rest] = excerpt[1];
  target.append(make("code", "excerpt", excerpt[0], make("mark", "", first), rest.join("")));
}
