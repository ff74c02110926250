import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import type { RunResult, SolutionResult } from "../../core/results.ts";
import { isExpected } from "../../core/verdict.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { largestSize } from "../../input/extent.ts";
import type { Program } from "../../program/program.ts";
import { centreOf, median, type Interval } from "../../stats/interval.ts";
import { findingOf, LEAST_DIFFERENCE, ratioOf, type Finding } from "../../stats/ratio.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { loadSuite } from "../../suite/suite.ts";
import { judgeSolutions, runResult } from "../judge-solutions.ts";
import { contenders } from "./contenders.ts";
import { growthOf, risingInputs, type Growth } from "./growth.ts";
import { measure, startUpOf, totalsOf, type Timings } from "./measure.ts";

export interface ComparedSolution extends SolutionResult {
  /** The median CPU time of a round: all the measured cases, once each. For one that failed, its slowest run. */
  readonly cpuMs: number;
  readonly memoryBytes: number;
  /** CPU time over the baseline's, with its 95% interval. */
  readonly ratio: Interval | null;
  readonly finding: Finding | "baseline" | "failed";
  /** How much of `cpuMs` an empty program in this language would also take. */
  readonly startUpMs: number | null;
  /** The CPU time on each measured case, with its 95% interval. */
  readonly measured: readonly Interval[];
  readonly growth?: Growth;
}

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

const MOST_MEASURED_CASES = 4;
const WANTED_ROUNDS = 24;

/** Each solution's slowest case, then the slowest overall: few enough to leave time for many rounds. */
function casesToMeasure(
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

function unranked(result: SolutionResult, failure: Timings["failure"]): ComparedSolution {
  const most = (key: "cpuMs" | "memoryBytes"): number =>
    result.cases.reduce((peak, each) => Math.max(peak, each[key]), 0);
  const figures = {
    cpuMs: most("cpuMs"),
    memoryBytes: most("memoryBytes"),
    ratio: null,
    finding: "failed",
    startUpMs: null,
    measured: [],
  } as const;
  if (!failure) return { ...result, ...figures };
  const ruling = {
    verdict: failure.graded.verdict,
    message: `${failure.graded.message}\nIt passed this case once, and failed it when it was run again.`,
  };
  const cases = result.cases.map((each) => (each.name === failure.name ? { ...each, ...ruling } : each));
  return {
    ...result,
    ...figures,
    ...ruling,
    cases,
    ok: isExpected(ruling.verdict, result.expected),
  };
}

function ranked(
  result: SolutionResult,
  timings: Timings,
  baseline: Timings,
  startUp: number | null,
): ComparedSolution {
  const { rounds } = timings;
  const ratio = ratioOf(totalsOf(timings), totalsOf(baseline));
  return {
    ...result,
    cpuMs: median(totalsOf(timings)),
    memoryBytes: result.cases.reduce(
      (peak, { memoryBytes }) => Math.max(peak, memoryBytes),
      timings.memoryBytes,
    ),
    ratio,
    finding: timings === baseline ? "baseline" : findingOf(ratio, rounds.length),
    startUpMs: startUp === null ? null : startUp * rounds[0].length,
    measured: rounds[0].map((_, at) => centreOf(rounds.map((times) => times[at]))),
  };
}

export async function compare(
  services: Services,
  id: string,
  options: CompareOptions,
): Promise<CompareResult> {
  const opened = await openProblem(services, id);
  const { problem, solutions } = opened;
  const { cases: globs = [], timeMs } = options;
  const description = options.growth ? problem.input : undefined;
  if (options.growth && (!description || largestSize(description) < 2)) {
    throw new UsageError(
      "--growth draws inputs of rising size, so it needs an input: that has a size.\nDescribe the input here.",
      { file: problem.file },
    );
  }
  const chosen = await contenders(services, opened, options.solutions);
  const suite = await loadSuite(services, problem, solutions.reference, globs);
  const judged = await judgeSolutions(services, problem, chosen, suite, {
    all: "unless slow",
    partial: globs.length > 0,
  });
  const programs = await Promise.all(
    chosen.map(async (solution) =>
      services
        .build(solution)
        .then((build): Program | undefined => ("program" in build ? build.program : undefined)),
    ),
  );

  const passed = [...judged.keys()].filter((at) => judged[at].verdict === "AC");
  const cases = casesToMeasure(
    suite,
    passed.map((at) => judged[at]),
    timeMs,
  );
  const measured =
    passed.length === 0
      ? []
      : await measure(
          services,
          problem,
          passed.flatMap((at) => programs[at] ?? []),
          cases,
          timeMs,
        );
  const baseline = measured.find(({ failure }) => !failure);
  if (baseline && baseline.program !== programs[0])
    warn(services, `${chosen[0].name} failed, so the next solution that passed is the baseline.`);

  const startUps = new Map<string, number | null>();
  const rising = description ? risingInputs(services, description) : [];
  const compared: ComparedSolution[] = [];
  for (const [at, result] of judged.entries()) {
    const timings = measured[passed.indexOf(at)] as Timings | undefined;
    const program = programs[at];
    const language = timings?.program.language.id ?? "";
    if (timings && !startUps.has(language))
      startUps.set(language, await startUpOf(services, problem, timings.program));
    const growth =
      description && program && ["AC", "TLE", "MLE"].includes(result.verdict)
        ? await growthOf(services, problem, program, rising)
        : undefined;
    const isRanked = timings && baseline && !timings.failure;
    compared.push({
      ...(isRanked
        ? ranked(result, timings, baseline, startUps.get(language) ?? null)
        : unranked(result, timings?.failure)),
      growth,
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
