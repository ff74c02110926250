import { randomInt } from "node:crypto";
import { sum, sumOf } from "../../core/collections.ts";
import type { Job } from "../../core/execution.ts";
import { Random } from "../../core/random.ts";
import type { SolutionResult } from "../../core/results.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Graded } from "../../grade/check.ts";
import { grade } from "../../grade/grade.ts";
import { buildSelfTest } from "../../grade/self-test.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Language } from "../../program/language.ts";
import { jobFor, type Program } from "../../program/program.ts";
import { FEWEST_SAMPLES, median } from "../../stats/interval.ts";
import { isTight, ratioOf } from "../../stats/ratio.ts";

export interface Timings {
  readonly program: Program;
  /** CPU time for each case, in each round. */
  readonly rounds: number[][];
  memoryBytes: number;
  /** Set if a measured run was not accepted after all. */
  failure?: { readonly name: string; readonly graded: Graded };
}

const MOST_ROUNDS = 100;
const MOST_MEASURED_CASES = 4;
const WANTED_ROUNDS = 24;
const START_UP_RUNS = 5;

export function totalsOf({ rounds }: Timings): number[] {
  return rounds.map(sum);
}

/** The CPU time of a program in the same language that does nothing. It is null if the language gives none. */
export async function startUpOf(
  services: Services,
  problem: Problem,
  language: Language,
): Promise<number | null> {
  if (language.selfTest === undefined) return null;
  const build = await buildSelfTest(services, language);
  if (!("program" in build)) return null;
  const job: Job = {
    ...jobFor(build.program, problem.limits, build.program.language.plainRun),
    pipes: language.pipes && true,
    cache: "bypass",
  };
  const times: number[] = [];
  while (times.length < START_UP_RUNS)
    times.push((await services.runner.execute(job, services.signal)).cpuMs);
  return median(times);
}

/**
 * Runs the programs afresh, one run at a time, until every ratio to the first is tight or the time is
 * spent. On each case they run back to back in a new order, so that drift and order favour none.
 */
export async function measure(
  services: Services,
  programs: readonly Program[],
  cases: readonly TestCase[],
  budgetMs: number,
): Promise<Timings[]> {
  if (programs.length === 0) return [];
  const all = programs.map((program): Timings => ({ program, rounds: [], memoryBytes: 0 }));
  const random = new Random(randomInt(2 ** 31));
  const started = performance.now();
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    for (const timings of all) timings.rounds.push([]);
    for (const index of random.shuffle([...cases.keys()])) {
      for (const timings of random.shuffle(all.filter(({ failure }) => !failure))) {
        services.emit({
          kind: "progress",
          activity: "Measuring",
          done: performance.now() - started,
          total: budgetMs,
          detail: `round ${round}`,
        });
        const graded = await grade(services, timings.program, cases[index], { cache: "bypass" });
        if (hasFailed(graded)) timings.failure = { name: cases[index].name, graded };
        // A clock that counts in ticks can report nothing at all.
        timings.rounds[round - 1][index] = Math.max(0.1, graded.run.cpuMs);
        timings.memoryBytes = Math.max(timings.memoryBytes, graded.run.memoryBytes);
      }
    }
    const [baseline, ...others] = all.filter(({ failure }) => !failure).map(totalsOf);
    const isSpent = ((performance.now() - started) * (round + 1)) / round > budgetMs;
    if (
      round >= FEWEST_SAMPLES &&
      (isSpent || others.every((times) => isTight(ratioOf(times, baseline), round)))
    )
      break;
  }
  return all;
}

/** Each solution's slowest case, then the slowest overall: few enough to leave time for many rounds. */
export function casesToMeasure(
  cases: readonly TestCase[],
  passed: readonly SolutionResult[],
  budgetMs: number,
): TestCase[] {
  const cost = cases.map((_, at) => sumOf(passed, (solution) => solution.cases[at].wallMs));
  const slowestFirst = (time: (at: number) => number): number[] =>
    [...cases.keys()].toSorted((a, b) => time(b) - time(a));
  const chosen = new Set(passed.map((solution) => slowestFirst((at) => solution.cases[at].cpuMs)[0]));
  for (const at of slowestFirst((index) => cost[index])) {
    const roundMs = sumOf([...chosen, at], (index) => cost[index]);
    if (chosen.size >= MOST_MEASURED_CASES || roundMs * WANTED_ROUNDS > budgetMs) break;
    chosen.add(at);
  }
  return cases.filter((_, at) => chosen.has(at));
}
