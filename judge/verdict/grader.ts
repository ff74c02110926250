// Graders as the ICPC format's legacy version has them: a list of results goes in, and one comes out.
import { sum } from "../core/collections.ts";
import { parseDecimal } from "../core/numbers.ts";
import type { ScoreRange } from "../core/results.ts";
import type { Verdict } from "../core/verdict.ts";

/** The verdict and score of a case or a subtask, as a grader sees them. */
export interface GraderResult {
  readonly verdict: Verdict;
  readonly score: number;
}

export interface GraderSettings {
  readonly args: readonly string[];
  /** With `break`, the list ends at its first failure. */
  readonly onReject: "break" | "continue";
  readonly acceptScore: number;
  readonly rejectScore: number;
  /** It is set where the range is not the one that `rangeOf` would choose. */
  readonly range?: ScoreRange;
}

const SCORE_MODES = new Map<string, (scores: readonly number[]) => number>([
  ["sum", sum],
  ["avg", (scores) => sum(scores) / scores.length],
  ["min", (scores) => scores.reduce((a, b) => Math.min(a, b))],
  ["max", (scores) => scores.reduce((a, b) => Math.max(a, b))],
]);
const VERDICT_MODES = ["worst_error", "first_error", "always_accept"];
const WORST_FIRST: readonly Verdict[] = ["RE", "MLE", "TLE", "OLE", "WA"];

export const DEFAULT_GRADER_FLAGS = [
  ...SCORE_MODES.keys(),
  ...VERDICT_MODES,
  "ignore_sample",
  "accept_if_any_accepted",
];

export function scoreModeOf(flags: readonly string[]): string {
  return flags.findLast((flag) => SCORE_MODES.has(flag)) ?? "sum";
}

/** Whether the default grader may accept a list that holds a failure. */
export function forgivesFailure(flags: readonly string[]): boolean {
  return (
    flags.includes("accept_if_any_accepted") ||
    flags.findLast((flag) => VERDICT_MODES.includes(flag)) === "always_accept"
  );
}

export function defaultGrader(flags: readonly string[], all: readonly GraderResult[]): GraderResult {
  const results = flags.includes("ignore_sample") ? all.slice(-1) : all;
  const verdicts = results.map(({ verdict }) => verdict);
  const mode = flags.findLast((flag) => VERDICT_MODES.includes(flag));
  const failure =
    mode === "first_error"
      ? verdicts.find((verdict) => verdict !== "AC")
      : WORST_FIRST.find((verdict) => verdicts.includes(verdict));
  const isForgiven =
    mode === "always_accept" || (flags.includes("accept_if_any_accepted") && verdicts.includes("AC"));
  const combine = SCORE_MODES.get(scoreModeOf(flags)) ?? sum;
  return {
    verdict: isForgiven ? "AC" : (failure ?? "AC"),
    score: combine(results.map(({ score }) => score)),
  };
}

/** A failure is never raised above 0. */
export function heldTo({ low, high }: ScoreRange, { verdict, score }: GraderResult): number {
  return Math.min(high, Math.max(verdict === "AC" ? low : Math.min(0, low), score));
}

/** Either end may be the ICPC format's inf. */
export function parseRange(ends: readonly string[]): ScoreRange | undefined {
  const [low = NaN, high = NaN] = ends.map((end) =>
    /^[+-]?inf$/i.test(end) ? Number(end.replace(/inf/i, "Infinity")) : parseDecimal(end),
  );
  return ends.length === 2 && low <= high && low < Infinity && high > -Infinity ? { low, high } : undefined;
}

export function formatRange({ low, high }: ScoreRange, between: string): string {
  return [low, high].join(between).replaceAll("Infinity", "inf");
}

/** What a grader program reads. The format has one word for all kinds of crash. */
export function graderInput(results: readonly GraderResult[]): string {
  return results
    .map(({ verdict, score }) => `${["AC", "WA", "TLE"].includes(verdict) ? verdict : "RTE"} ${score}\n`)
    .join("");
}

/** Gives undefined unless it is a verdict and a score. The format gives a failure no score, whatever is printed. */
export function parseGraderOutput(text: string): GraderResult | undefined {
  const [, word, number = ""] = /^\s*(AC|WA|TLE|RTE|MLE|OLE)\s+(\S+)\s*$/.exec(text) ?? [];
  const score = parseDecimal(number);
  if (score === undefined) return undefined;
  return { verdict: word === "RTE" ? "RE" : (word as Verdict), score: word === "AC" ? score : 0 };
}
