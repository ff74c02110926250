import type { SolutionResult } from "../../core/results.ts";
import { formatDuration } from "../../core/units.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { unreachedBounds } from "../../input/bounds.ts";
import { hasUncheckedGroup, type Problem } from "../../problem/problem.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { judgeSolutions } from "../judge-solutions.ts";

export interface SlowestRun {
  readonly solution: string;
  readonly case: string;
  readonly cpuMs: number;
  /** It was stopped there, and needs longer. */
  readonly stopped: boolean;
}

export interface LimitAdvice {
  readonly timeMs: number;
  readonly slowestRight: SlowestRun | null;
  readonly fastestTooSlow: SlowestRun | null;
  readonly suggestedMs: number | null;
  readonly warnings: readonly string[];
}

/** A right solution should have this much room. */
const ROOM = 2;
/** One that is too slow should miss by this much. */
const MISS = 1.5;
const ROUND_LIMITS_MS = [500, 1000, 1500, 2000, 3000, 4000, 5000];

function roundUp(ms: number): number {
  return ROUND_LIMITS_MS.find((limit) => limit >= ms) ?? Math.ceil(ms / 1000) * 1000;
}

function suggest(right: SlowestRun, tooSlow: SlowestRun | null): number {
  const generous = roundUp(1.5 * ROOM * right.cpuMs);
  if (!tooSlow || tooSlow.stopped || generous * MISS <= tooSlow.cpuMs || tooSlow.cpuMs <= right.cpuMs)
    return generous;
  // No limit has both margins, so they share what there is.
  return Math.ceil(Math.sqrt(right.cpuMs * tooSlow.cpuMs) / 10) * 10;
}

function* inputsOf({ store }: Services, cases: readonly TestCase[]): Generator<Buffer> {
  for (const { input } of cases) yield store.read(input);
}

/** A brute force says nothing of what the limit should be. */
export function tellsOfLimit(
  problem: Problem,
  { reference, expected }: Pick<SolutionResult, "reference" | "expected">,
  wanted: "AC" | "TLE",
): boolean {
  if (reference && hasUncheckedGroup(problem)) return false;
  return expected.includes(wanted) && (wanted === "AC" || !expected.includes("AC"));
}

/** Gives each solution's slowest run, the quickest of those first. */
export function slowestRuns(results: readonly SolutionResult[]): SlowestRun[] {
  return results
    .filter((result) => !hasFailed(result) || result.verdict === "TLE")
    .map(({ name, verdict, cases: runs }) => {
      const slowest = runs.reduce((a, b) => (a.cpuMs >= b.cpuMs ? a : b));
      return { solution: name, case: slowest.name, cpuMs: slowest.cpuMs, stopped: verdict === "TLE" };
    })
    .toSorted((a, b) => a.cpuMs - b.cpuMs);
}

/** Says where the limit lies too near to the right solutions, or to the slow ones. */
export function thinMargins({
  timeMs,
  slowestRight,
  fastestTooSlow,
}: Pick<LimitAdvice, "timeMs" | "slowestRight" | "fastestTooSlow">): string[] {
  const limit = formatDuration(timeMs);
  return [
    slowestRight &&
      slowestRight.cpuMs * ROOM > timeMs &&
      `${slowestRight.solution} is right, and needs more than half of the ${limit}`,
    fastestTooSlow &&
      !fastestTooSlow.stopped &&
      `${fastestTooSlow.solution} should be too slow, but needs only ${formatDuration(fastestTooSlow.cpuMs)} of the ${limit}`,
  ].filter((margin) => typeof margin === "string");
}

export function noAdvice({ limits: { timeMs } }: Problem): LimitAdvice {
  return { timeMs, slowestRight: null, fastestTooSlow: null, suggestedMs: null, warnings: [] };
}

/** How well the time limit parts the right solutions from the slow ones, and which bounds no case reaches. */
export async function adviseOnLimits(
  services: Services,
  { problem, solutions }: OpenProblem,
  cases: readonly TestCase[],
): Promise<LimitAdvice> {
  if (cases.length === 0) return noAdvice(problem);
  const { timeMs } = problem.limits;
  const timings = async (wanted: "AC" | "TLE", limitMs: number): Promise<SlowestRun[]> => {
    const chosen = solutions.all.filter((each) => tellsOfLimit(problem, each, wanted));
    const timed = cases.map((each) => ({
      ...each,
      rules: { ...each.rules, limits: { ...problem.limits, timeMs: limitMs } },
    }));
    return slowestRuns(await judgeSolutions(services, problem, chosen, timed, { partial: true }));
  };
  const [right, slow] = await Promise.all([timings("AC", timeMs), timings("TLE", MISS * timeMs)]);
  const slowestRight = right.at(-1) ?? null;
  const fastestTooSlow = slow.at(0) ?? null;
  const unreached = problem.input ? unreachedBounds(problem.input, inputsOf(services, cases)) : [];
  const warnings = [
    ...thinMargins({ timeMs, slowestRight, fastestTooSlow }).map(
      (margin) => `The margin is thin: ${margin}.`,
    ),
    unreached.length > 0 && `No case reaches these bounds of input: ${unreached.join(", ")}.`,
  ].filter((warning) => typeof warning === "string");
  return {
    timeMs,
    slowestRight,
    fastestTooSlow,
    suggestedMs: slowestRight && suggest(slowestRight, fastestTooSlow),
    warnings,
  };
}
