// A hand-in's score, where no subtask is worth points.
import { sumOf } from "../../core/collections.ts";
import type { CaseResult } from "../../core/results.ts";
import { isSample } from "../../grade/test-case.ts";
import { rounded, totalScore } from "../../verdict/score.ts";

export const FULL_SHARE = 100;

/**
 * Anyone can print a sample's answer, and anything passes a case that has no answer. So passing those earns nothing, where
 * there are others. Each that fails counts as one more case.
 */
export function scoreOfCases(results: readonly CaseResult[]): number {
  const checked = results.filter(({ limitsOnly }) => !limitsOnly);
  const earning =
    [checked.filter((each) => !isSample(each)), checked].find(({ length }) => length > 0) ?? results;
  const shareOf = ({ verdict, share = 1 }: CaseResult): number => (verdict === "AC" ? share : 0);
  const lost = sumOf(results, (each) => 1 - shareOf(each)) - sumOf(earning, (each) => 1 - shareOf(each));
  const earned = totalScore([], earning) ?? (FULL_SHARE * sumOf(earning, shareOf)) / earning.length;
  return rounded((earned * earning.length) / (earning.length + lost));
}
