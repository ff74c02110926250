import { memoised } from "../../core/collections.ts";
import type { Objective, RunResult } from "../../core/results.ts";
import { hasFailed } from "../../core/verdict.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { fieldFigures, type FieldFigures } from "../../input/bounds.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Language } from "../../program/language.ts";
import type { Program } from "../../program/program.ts";
import type { Solution } from "../../program/solutions.ts";
import { LEAST_DIFFERENCE } from "../../stats/ratio.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { loadSuite } from "../../suite/suite.ts";
import { judgeSolutions, runResult } from "../judge-solutions.ts";
import { runInTurns, standingsOf } from "./by-score.ts";
import { contenders } from "./contenders.ts";
import { growthOf, risingInputs } from "./growth.ts";
import { casesToMeasure, measure, startUpOf, type Timings } from "./measure.ts";
import { ranked, unranked, type ComparedSolution } from "./ranking.ts";

export interface CompareResult extends RunResult {
  readonly solutions: readonly ComparedSolution[];
  readonly measuredCases: readonly string[];
  readonly rounds: number;
  readonly leastDifference: number;
  /** What the cases hold of each field of `input`, to plot the scores against. */
  readonly fields?: readonly FieldFigures[];
}

export interface CompareOptions {
  readonly solutions: readonly string[];
  readonly cases?: readonly string[];
  readonly timeMs: number;
  readonly growth?: boolean;
  /** Under an objective, read the fields of every case. */
  readonly fields?: boolean;
}

interface Contest {
  readonly services: Services;
  readonly problem: Problem;
  readonly chosen: readonly Solution[];
  /** It has each solution's, unless that did not build. */
  readonly programs: readonly (Program | undefined)[];
  readonly suite: readonly TestCase[];
  readonly partial: boolean;
}

type Comparison = Omit<CompareResult, Exclude<keyof RunResult, "solutions">>;

/** Solutions are judged first. Those that fail no case are then timed, and held against the first of them. */
async function byTime(
  { services, problem, chosen, programs, suite, partial }: Contest,
  timeMs: number,
): Promise<Comparison> {
  const judged = await judgeSolutions(services, problem, chosen, suite, { all: "unless slow", partial });
  const passed = judged.filter((result) => !hasFailed(result));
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
  const solutions: ComparedSolution[] = [];
  for (const result of judged) {
    const timings = measured[passed.indexOf(result)] as Timings | undefined;
    solutions.push(
      timings && baseline && !timings.failure
        ? ranked(result, timings, baseline, await startUp(timings.program.language))
        : unranked(result, timings?.failure),
    );
  }
  return {
    solutions,
    measuredCases: baseline ? cases.map(({ name }) => name) : [],
    rounds: baseline?.rounds.length ?? 0,
    leastDifference: LEAST_DIFFERENCE,
  };
}

/** Every solution that builds is ranked, with its failures. One that the checker failed on is not, as that is not its fault. */
async function byScore(
  { services, problem, chosen, programs, suite, partial }: Contest,
  objective: Objective,
): Promise<Comparison> {
  const built = programs.filter((program) => program !== undefined);
  const running = chosen.filter((_, at) => programs[at]);
  const graded = await runInTurns(services, built, suite);
  const runs = new Map(running.map((solution, at) => [solution, graded[at]]));
  const judged = await judgeSolutions(services, problem, chosen, suite, { all: true, partial, runs });
  const scored = judged.filter(
    ({ cases }, at) => programs[at] && cases.every(({ verdict }) => verdict !== "JE"),
  );
  const rivals = scored.flatMap((result) => programs[judged.indexOf(result)] ?? []);
  const standings = scored.length > 0 ? standingsOf(objective, scored, rivals) : [];
  if (scored.length > 0 && scored[0] !== judged[0])
    warn(services, `${chosen[0].name} could not be scored, so ${scored[0].name} is the baseline.`);
  const solutions = judged.map((result): ComparedSolution => {
    const standing = standings.find((_, at) => scored[at] === result);
    return { ...unranked(result), ...(standing && { finding: standing.finding, objective: standing }) };
  });
  return { solutions, measuredCases: [], rounds: 0, leastDifference: 0 };
}

function* inputsOf({ store }: Services, cases: readonly TestCase[]): Generator<Buffer> {
  for (const { input } of cases) yield store.read(input);
}

export async function compare(
  services: Services,
  id: string,
  options: CompareOptions,
): Promise<CompareResult> {
  const opened = await openProblem(services, id);
  const { problem } = opened;
  const { objective } = problem.checking;
  const { cases: globs = [] } = options;
  const rising = options.growth ? await risingInputs(services, problem) : undefined;
  const chosen = await contenders(services, opened, options.solutions);
  const suite = await loadSuite(services, problem, opened.solutions.reference, globs);
  const builds = await Promise.all(chosen.map(services.build));
  const programs = builds.map((build) => ("program" in build ? build.program : undefined));
  const contest = { services, problem, chosen, programs, suite, partial: globs.length > 0 };
  const comparison = await (objective ? byScore(contest, objective) : byTime(contest, options.timeMs));

  const solutions: ComparedSolution[] = [];
  for (const [at, result] of comparison.solutions.entries()) {
    const program = ["AC", "TLE", "MLE"].includes(result.verdict) ? programs[at] : undefined;
    const growth = rising && program && (await growthOf(services, problem, program, rising));
    solutions.push({ ...result, growth });
  }
  const described = objective && options.fields ? problem.input : undefined;
  const fields = described && fieldFigures(described, inputsOf(services, suite));
  return { ...runResult(services, problem, solutions), ...comparison, solutions, fields };
}
