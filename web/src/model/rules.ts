// Which of a maze's rules are in force, and the maze as the engine takes and gives it.

import { countsFromOne, hasDiagonals, type Maze, type Rules, startNumber } from "./maze";
import { GRIP, hasFeature } from "./terrain";

/** A loop has no goal and no direction, so it sets aside the rules that need one. Others wait for what they are about. */
export function inForce(maze: Maze): Rules {
  const { rules } = maze;
  const waiting = {
    ...rules,
    inOrder: rules.inOrder && rules.via.length > 0,
    edgeGoal: rules.edgeGoal && !rules.freeGoal,
    allKeys: rules.allKeys && hasFeature(maze, "key"),
    cornerWalls: hasDiagonals(rules) ? rules.cornerWalls : undefined,
  };
  return rules.loop ? { ...waiting, inOrder: false, at: [], freeGoal: false, edgeGoal: false } : waiting;
}

/** Whether slides, locks or broken walls allow routes to enter cells again, whatever the rule says. */
export function impliesRevisits(maze: Maze): boolean {
  const { moves, breakWalls } = maze.rules;
  return moves === "slide" || breakWalls !== undefined || hasFeature(maze, "key") || hasFeature(maze, "door");
}

export function allowsRevisits(maze: Maze): boolean {
  return maze.rules.revisit || impliesRevisits(maze);
}

/** Whether routes must enter certain cells, or have other ends than those drawn. */
export function hasRules({ rules }: Maze): boolean {
  return rules.allCells || rules.freeStart || rules.freeGoal || rules.loop || rules.via.length + rules.at.length > 0;
}

/** Whether only walls stand between one start and one goal. */
export function isPlain(maze: Maze): boolean {
  const { rules, ends } = maze;
  const hasMore = hasRules(maze) || allowsRevisits(maze) || hasFeature(maze, "arrow") || rules.edgeGoal;
  return (
    !hasMore && rules.moves === "UDLR" && rules.maxSteps === undefined && ends.start.length + ends.goal.length === 2
  );
}

function shifted(rules: Rules, by: number): Rules {
  return { ...rules, at: rules.at.map(([cell, number]) => [cell, number + by]) };
}

/** The engine's numbers are steps, and it takes nothing that is set aside. */
export function forEngine(maze: Maze): Maze {
  const isGripIdle = maze.rules.moves !== "slide" && hasFeature(maze, "grip");
  const features = isGripIdle ? maze.features?.map((code) => (code === GRIP.charCodeAt(0) ? 0 : code)) : maze.features;
  return { ...maze, features, rules: shifted(inForce(maze), -startNumber(maze)) };
}

/** For a maze whose numbers are steps. */
export function fromEngine(maze: Maze): Maze {
  const costs = maze.costs?.some((cost) => cost !== 1) ? maze.costs : undefined;
  const rewards = maze.rewards?.some((reward) => reward !== 0) ? maze.rewards : undefined;
  return { ...maze, costs, rewards, rules: shifted(maze.rules, Number(countsFromOne(maze.rules))) };
}
