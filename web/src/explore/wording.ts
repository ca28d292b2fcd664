// An answer in words.

import type { Inquiry } from "../engine/inquiry";
import { type Outcome, type Route, stepsOf } from "../engine/protocol";
import { type Kind, type Question, stepsAsked } from "../model/question";
import { amount, grouped, plural, sentence } from "../words";

export interface Wording {
  tone: "yes" | "no" | "unknown" | "working" | "error";
  headline: string;
  detail: string;
}

/** A count of more digits is rounded in the headline. */
const HEADLINE_DIGITS = 12;

const inSteps = (steps: number) => plural(steps, "step");
const inCost = (cost: number) => `a cost of ${amount(cost)}`;
const inReward = (reward: number) => `a reward of ${amount(reward)}`;

/** For each question that has a best route: what a better one is called, and how it and the bound are told. */
const AIMS: Partial<
  Record<Kind, [better: string, measure: (route: Route) => number, told: typeof inSteps, limit: string]>
> = {
  shortest: ["shorter", stepsOf, inSteps, "fewer than"],
  longest: ["longer", stepsOf, inSteps, "more than"],
  cheapest: ["cheaper", (route) => route.cost, inCost, "less than"],
  richest: ["richer", (route) => route.reward, inReward, "more than"],
};

export function wording(question: Question, { status, known, remark }: Inquiry<"ask">): Wording {
  if (status === "failed" || known?.answer === "refused") {
    return {
      tone: "error",
      headline: "Cannot be asked",
      detail: sentence(status === "failed" ? remark : (known?.why ?? "")),
    };
  }
  const isWorking = status === "working" || status === "resting";
  if (known?.answer === "no") return { tone: "no", headline: denial(question), detail: sentence(known.why ?? "") };
  if (known?.answer === "yes") return { tone: "yes", ...affirmation(question, known, isWorking) };

  const cause = status === "stopped" ? "stopped before it was decided" : (known?.why ?? "");
  const tone = isWorking ? "working" : "unknown";
  const aim = AIMS[question.kind];
  if (known?.route && aim) {
    const [better, measure, told, limit] = aim;
    const state = isWorking
      ? `Still searching for a ${better} route.`
      : `${sentence(cause)} A ${better} route may exist.`;
    const bound = known.bound === undefined ? "" : ` None has ${limit} ${told(known.bound)}.`;
    return { tone, headline: `Best so far: ${told(measure(known.route))}`, detail: state + bound };
  }
  if (isWorking) return { tone, headline: "Working…", detail: sentence(remark) };
  const open = ["count", "distances"].includes(question.kind) ? "" : "There may be such a route, or not.";
  return { tone, headline: "Unknown", detail: `${sentence(cause)} ${open}`.trim() };
}

function ofSteps(question: Question): string {
  const steps = stepsAsked(question);
  return steps === undefined ? "" : ` of ${plural(steps, "step")}`;
}

function denial(question: Question): string {
  return `No route${ofSteps(question)}`;
}

function affirmation(question: Question, known: Outcome, isWorking: boolean): Omit<Wording, "tone"> {
  const steps = inSteps(known.route ? stepsOf(known.route) : 0);
  switch (question.kind) {
    case "exact":
    case "solve":
      return { headline: `Yes: a route of ${steps}`, detail: "" };
    case "shortest":
      return { headline: `Shortest: ${steps}`, detail: "" };
    case "longest":
      return { headline: `Longest: ${steps}`, detail: "That is the bound: no route is longer." };
    case "cheapest":
      return { headline: `Cheapest: ${inCost(known.route?.cost ?? 0)}`, detail: `It takes ${steps}.` };
    case "richest":
      return { headline: `Richest: ${inReward(known.route?.reward ?? 0)}`, detail: `It takes ${steps}.` };
    case "distances": {
      const reached = known.distances?.reduce((sum, distance) => sum + Number(distance < Infinity), 0) ?? 0;
      return {
        headline: `${plural(reached, "cell")} within reach`,
        detail: "Each shows the least cost from the start.",
      };
    }
    case "list": {
      const detail = known.isLast ? `This is the last route${ofSteps(question)}.` : "Shorter routes come first.";
      return { headline: `Route ${grouped(known.number ?? 1)}: ${steps}`, detail };
    }
    case "count": {
      const count = known.count ?? "0";
      const isLong = count.length > HEADLINE_DIGITS;
      const number = isLong ? `About ${rounded(count)} routes` : plural(BigInt(count), "route");
      const missing = isWorking ? "The heat map is on its way." : sentence(`no heat map: ${known.why ?? "stopped"}`);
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
