import { memoised } from "../../core/collections.ts";
import type { RunResult } from "../../core/results.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { Language } from "../../program/language.ts";
import { LEAST_DIFFERENCE } from "../../stats/ratio.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { loadSuite } from "../../suite/suite.ts";
import { judgeSolutions, runResult } from "../judge-solutions.ts";
import { contenders } from "./contenders.ts";
import { growthOf, risingInputs } from "./growth.ts";
import { casesToMeasure, measure, startUpOf, type Timings } from "./measure.ts";
import { ranked, unranked, type ComparedSolution } from "./ranking.ts";

export interface CompareResult extends RunResult {
  readonly solutions: readonly ComparedSolution[];
  readonly measuredCases: readonly string[];
  readonly rounds: number;
  readonly leastDifference: number;
}

export interface CompareOptions {
  readonly solutions: readonly string[];
  readonly cases?: readonly string[];
  readonly timeMs: number;
  readonly growth?: boolean;
}

/** Solutions are judged first. Those that pass are then timed, and held against the first of them. */
export async function compare(
  services: Services,
  id: string,
  options: CompareOptions,
): Promise<CompareResult> {
  const opened = await openProblem(services, id);
  const { problem, solutions } = opened;
  const { cases: globs = [], timeMs } = options;
  const rising = options.growth ? await risingInputs(services, problem) : undefined;
  const chosen = await contenders(services, opened, options.solutions);
  const suite = await loadSuite(services, problem, solutions.reference, globs);
  const judged = await judgeSolutions(services, problem, chosen, suite, {
    all: "unless slow",
    partial: globs.length > 0,
  });
  const builds = await Promise.all(chosen.map(services.build));
  const programs = builds.map((build) => ("program" in build ? build.program : undefined));

  const passed = judged.filter(({ verdict }) => verdict === "AC");
  const cases = casesToMeasure(suite, passed, timeMs);
  const toTime = passed.flatMap((result) => programs[judged.indexOf(result)] ?? []);
  const measured = await measure(services, toTime, cases, timeMs);
  const baseline = measured.find(({ failure }) => !failure);
  if (baseline && baseline.program !== programs[0])
    warn(services, `${chosen[0].name} failed, so the next solution that passed is the baseline.`);

  const startUp = memoised(
    (language: Language) => startUpOf(services, problem, language),
    (language) => language.id,
  );
  const compared: ComparedSolution[] = [];
  for (const [at, result] of judged.entries()) {
    const timings = measured[passed.indexOf(result)] as Timings | undefined;
    const figures =
      timings && baseline && !timings.failure
        ? ranked(result, timings, baseline, await startUp(timings.program.language))
        : unranked(result, timings?.failure);
    const program = ["AC", "TLE", "MLE"].includes(result.verdict) ? programs[at] : undefined;
    compared.push({
      ...figures,
      growth: rising && program && (await growthOf(services, problem, program, rising)),
    });
  }
  return {
    ...runResult(services, problem, compared),
    solutions: compared,
    measuredCases: baseline ? cases.map(({ name }) => name) : [],
    rounds: baseline?.rounds.length ?? 0,
    leastDifference: LEAST_DIFFERENCE,
  };
}
