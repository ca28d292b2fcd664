// The command line that asks what the page asks.

import { stepsAsked, type Task } from "./question";

/** The name under which the maze is saved. It is never the user's own, so nothing in the command needs quoting. */
export const MAZE_FILE = "maze.txt";

/** The file holds the rules. */
export function commandLine({ question }: Task): string {
  const steps = stepsAsked(question);
  const words = [
    `mazewalk ${question.kind} ${MAZE_FILE}`,
    steps !== undefined && `--steps ${steps}`,
    question.kind === "count" && "--by-cell",
    question.kind === "list" && `--number ${question.number}`,
  ];
  return words.filter(Boolean).join(" ");
}
