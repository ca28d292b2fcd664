// An answer in words.

import type { Inquiry } from "../engine/inquiry";
import type { Outcome } from "../engine/protocol";
import { type Question, stepsAsked } from "../model/question";
import { grouped, plural, sentence } from "../words";

export interface Wording {
  tone: "yes" | "no" | "unknown" | "working" | "error";
  headline: string;
  detail: string;
}

/** A count of more digits is rounded in the headline. */
const HEADLINE_DIGITS = 12;

export function wording(question: Question, { status, known, remark }: Inquiry<"ask">): Wording {
  if (status === "failed") return { tone: "error", headline: "Cannot be asked", detail: sentence(remark) };
  const isWorking = status === "working" || status === "resting";
  if (known?.answer === "no") return { tone: "no", headline: denial(question), detail: sentence(known.why ?? "") };
  if (known?.answer === "yes") return { tone: "yes", ...affirmation(question, known, isWorking) };

  const cause = status === "stopped" ? "stopped before it was decided" : (known?.why ?? "");
  const tone = isWorking ? "working" : "unknown";
  if (known?.route && known.bound !== undefined) {
    const bound = `No route has more than ${plural(known.bound, "step")}.`;
    const headline = `Best so far: ${plural(known.route.moves.length, "step")}`;
    return {
      tone,
      headline,
      detail: `${bound} ${isWorking ? "Still searching." : "Whether a longer one exists is unknown."}`,
    };
  }
  if (isWorking) return { tone, headline: "Working…", detail: sentence(remark) };
  const open = question.kind === "count" ? "The count is still open." : "There may be such a route, or not.";
  return { tone, headline: "Unknown", detail: `${sentence(cause)} ${open}` };
}

function ofSteps(question: Question): string {
  const steps = stepsAsked(question);
  return steps === undefined ? "" : ` of ${plural(steps, "step")}`;
}

function denial(question: Question): string {
  return `No route${ofSteps(question)}`;
}

function affirmation(question: Question, known: Outcome, isWorking: boolean): Omit<Wording, "tone"> {
  const steps = plural(known.route?.moves.length ?? 0, "step");
  switch (question.kind) {
    case "exact":
    case "solve":
      return { headline: `Yes: a route of ${steps}`, detail: "" };
    case "shortest":
      return { headline: `Shortest: ${steps}`, detail: "" };
    case "longest":
      return { headline: `Longest: ${steps}`, detail: "That is the bound: no route is longer." };
    case "list": {
      const isLast = known.number !== question.number;
      const detail = isLast ? `There is no other route${ofSteps(question)}.` : "Shorter routes come first.";
      return { headline: `Route ${grouped(known.number ?? 1)}: ${steps}`, detail };
    }
    case "count": {
      const count = known.count ?? "0";
      const isLong = count.length > HEADLINE_DIGITS;
      const number = isLong ? `About ${rounded(count)} routes` : plural(BigInt(count), "route");
      const missing = isWorking ? "The heat map is on its way." : `No heat map: ${known.why ?? "stopped"}.`;
      const heat = known.heat ? "Cells show the percentage of the routes that pass them." : missing;
      return {
        headline: number + ofSteps(question),
        detail: isLong ? `${heat}\nExactly ${grouped(BigInt(count))}.` : heat,
      };
    }
  }
}

/** Three digits and a power of ten, from the text, as the number may be beyond floating point. */
function rounded(digits: string): string {
  const [lead, carry] = Number(`${digits.charAt(0)}.${digits.slice(1, 9)}`)
    .toExponential(2)
    .split("e+");
  const power = String(digits.length - 1 + Number(carry)).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `${lead} × 10${power}`;
}
