import { randomInt } from "node:crypto";
import { sum } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Graded } from "../../grade/check.ts";
import { grade } from "../../grade/grade.ts";
import { buildSelfTest } from "../../grade/self-test.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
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
const START_UP_RUNS = 5;

export function totalsOf({ rounds }: Timings): number[] {
  return rounds.map(sum);
}

/** The CPU time of a program in the same language that does nothing. Null if the language gives none. */
export async function startUpOf(
  services: Services,
  problem: Problem,
  { language }: Program,
): Promise<number | null> {
  if (language.selfTest === undefined) return null;
  const build = await buildSelfTest(services, language);
  if (!("program" in build)) return null;
  const times: number[] = [];
  while (times.length < START_UP_RUNS) {
    times.push(
      (
        await services.runner.execute(
          { ...jobFor(build.program, problem.limits), cache: "bypass" },
          services.signal,
        )
      ).cpuMs,
    );
  }
  return median(times);
}

/**
 * Runs the programs afresh, one run at a time, until every ratio to the first is tight or the time is
 * spent. On each case they run back to back in a new order, so that drift and order favour none.
 */
export async function measure(
  services: Services,
  problem: Problem,
  programs: readonly Program[],
  cases: readonly TestCase[],
  budgetMs: number,
): Promise<Timings[]> {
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
        const graded = await grade(services, problem, timings.program, cases[index], { cache: "bypass" });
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
