// What a problem's subtasks can earn.
import type { ScoreRange } from "../core/results.ts";
import type { Ruling } from "../core/verdict.ts";
import { outermost, totalPoints } from "../verdict/score.ts";
import type { Subtask } from "./problem.ts";

/**
 * Whether the subtasks are there only for their verdict, as those of an imported pass-fail problem are: they are worth no
 * points, no case is given a score, and no grader has a range. `cases` may be those of many solutions.
 */
export function isPassFail(subtasks: readonly Subtask[], cases: readonly Ruling[]): boolean {
  const scoresCases = ({ grader, globs, bounds }: Subtask): boolean =>
    grader !== undefined &&
    (globs.length > 0 || bounds !== undefined) &&
    (grader.acceptScore !== 0 || grader.rejectScore !== 0);
  return (
    subtasks.length > 0 &&
    subtasks.every((subtask) => subtask.points === 0 && !subtask.grader?.range && !scoresCases(subtask)) &&
    cases.every(({ points }) => points === undefined)
  );
}

/** The scores that a subtask's grader may give. `isOnlyVerdict` is what `isPassFail` says. */
export function rangeOf(subtasks: readonly Subtask[], subtask: Subtask, isOnlyVerdict: boolean): ScoreRange {
  const { points, grader } = subtask;
  if (grader?.range) return grader.range;
  const hasPenalties = subtasks.some(
    (each) =>
      each.grader &&
      Math.min(each.grader.acceptScore, each.grader.rejectScore, each.grader.range?.low ?? 0) < 0,
  );
  const low = hasPenalties ? -Infinity : 0;
  if (points > 0) return { low, high: points };
  // No points may also mean that nobody knows how many there are to get.
  const tops = outermost(subtasks, subtasks);
  const passesPointsOn = !grader?.tool && grader?.acceptScore === 0;
  const isOpen = totalPoints(tops) > 0 ? passesPointsOn : !isOnlyVerdict;
  return isOpen || !tops.includes(subtask) ? { low: -Infinity, high: Infinity } : { low, high: 0 };
}
