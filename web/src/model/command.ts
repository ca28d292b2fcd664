// The command line that asks what the page asks.

import { position, rulesInForce } from "./maze";
import { stepsAsked, type Task } from "./question";

/** The name under which the maze is saved. It is never the user's own, so nothing in the command needs quoting. */
export const MAZE_FILE = "maze.txt";

export function commandLine({ maze, question }: Task): string {
  const [rules, steps] = [rulesInForce(maze), stepsAsked(question)];
  const words = [
    `mazewalk ${question.kind} ${MAZE_FILE}`,
    steps !== undefined && `--steps ${steps}`,
    question.kind === "count" && "--by-cell",
    question.kind === "list" && `--number ${question.number}`,
    rules.freeStart && "--from any",
    rules.freeGoal && "--to any",
    rules.loop && "--loop",
    rules.allCells && "--all-cells",
    ...rules.via.map((cell) => `--via ${position(maze, cell)}`),
    rules.inOrder && "--in-order",
    ...rules.at.map(([cell, after]) => `--at ${position(maze, cell)}=${after}`),
  ];
  return words.filter(Boolean).join(" ");
}
