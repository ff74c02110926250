import { JudgeFailure } from "../core/errors.ts";
import type { CaseResult, SolutionResult } from "../core/results.ts";
import { MIB } from "../core/units.ts";
import { hasFailed, type Ruling } from "../core/verdict.ts";
import { evidenceOf, keepFiles } from "../grade/evidence.ts";
import { grade, type GradeOptions } from "../grade/grade.ts";
import { inOrder } from "../grade/in-order.ts";
import { countSteps, type Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import type { Program } from "../program/program.ts";
import type { Solution } from "../program/solutions.ts";
import { contentText } from "../store/content.ts";

export interface JudgeOptions {
  /** Go on after a failed case; or only after one that did not cost the whole of a limit. */
  readonly all?: boolean | "unless slow";
  readonly cache?: GradeOptions["cache"];
  readonly typecheck?: boolean;
  /** These are only some of the cases, so a solution that is expected to fail may pass. */
  readonly partial?: boolean;
  /** Put what each run printed in its result. */
  readonly keepOutput?: boolean;
}

/** For each solution. More would only make a report large. */
const MOST_EVIDENCE = 20;
const MOST_OUTPUT_BYTES = MIB;

interface Judging {
  readonly services: Services;
  readonly problem: Problem;
  readonly cases: readonly TestCase[];
  readonly options: JudgeOptions;
  readonly width: () => number;
  readonly step: (steps?: number) => void;
}

function unrun(name: string, ruling: Ruling): CaseResult {
  return { name, ...ruling, cpuMs: 0, wallMs: 0, memoryBytes: 0, cached: false };
}

async function judgeCases(judging: Judging, solution: Solution, program: Program): Promise<CaseResult[]> {
  const { services, problem, cases, options, width, step } = judging;
  const places = new Map(cases.map((testCase, index) => [testCase, index]));
  /** The failures so far that come first, each with a way to finish its result. */
  let earliest: { index: number; explain: (keep: boolean) => CaseResult["evidence"] }[] = [];
  const judgeCase = async (testCase: TestCase, inner: Services): Promise<CaseResult> => {
    try {
      const graded = await grade(inner, problem, program, testCase, options);
      const { verdict, message, run } = graded;
      const explain = (keep: boolean): CaseResult["evidence"] => ({
        ...evidenceOf(program, testCase, graded),
        files: keep ? keepFiles(services, [problem.id, solution.name], testCase, graded) : undefined,
      });
      if (hasFailed(graded) || options.keepOutput) {
        earliest = [...earliest, { index: places.get(testCase) ?? 0, explain }]
          .toSorted((a, b) => a.index - b.index)
          .slice(0, MOST_EVIDENCE);
      }
      const { cpuMs, wallMs, memoryBytes, cached } = run;
      const output = options.keepOutput ? contentText(run.stdout, MOST_OUTPUT_BYTES) : undefined;
      return { name: testCase.name, verdict, cpuMs, wallMs, memoryBytes, cached, message, output };
    } catch (error) {
      if (!(error instanceof JudgeFailure)) throw error;
      return unrun(testCase.name, { verdict: "JE", message: error.message });
    } finally {
      if (!inner.signal.aborted) step();
    }
  };
  const results = await inOrder(services, cases, judgeCase, {
    width,
    stopsAt: (result) =>
      hasFailed(result) &&
      (options.all === "unless slow" ? !["WA", "RE"].includes(result.verdict) : !options.all),
  });
  step(cases.length - results.length);
  earliest.forEach(({ index, explain }, rank) => {
    const result = results[index];
    const keep =
      rank === 0 && (options.keepOutput || !solution.expected.some((verdict) => verdict === result.verdict));
    if (result) results[index] = { ...result, evidence: explain(keep) };
  });
  return results;
}

async function judgeSolution(judging: Judging, solution: Solution): Promise<SolutionResult> {
  const { services, cases, options } = judging;
  const build = await services.build({ ...solution, typecheck: options.typecheck });
  if ("failure" in build) judging.step(cases.length);
  const results = "program" in build ? await judgeCases(judging, solution, build.program) : [];
  const deciding = "failure" in build ? build.failure : (results.find(hasFailed) ?? results[0]);
  const { verdict, message } = deciding;
  const skipped = {
    verdict: "SKIP",
    message: "failure" in build ? `not run: ${message.split("\n")[0]}` : "",
  } as const;
  const { name, path, expected, reference } = solution;
  return {
    name,
    path,
    verdict,
    expected,
    ok: expected.some((wanted) => wanted === verdict) || (options.partial === true && !hasFailed(deciding)),
    reference,
    message,
    cases: cases.map((testCase, index) => results[index] ?? unrun(testCase.name, skipped)),
  };
}

/**
 * Solutions run side by side, each on its cases in order. A solution runs ahead on later cases only
 * when cores would otherwise be idle, since what follows a failure is wasted.
 */
export async function judgeSolutions(
  services: Services,
  problem: Problem,
  solutions: readonly Solution[],
  cases: readonly TestCase[],
  options: JudgeOptions = {},
): Promise<SolutionResult[]> {
  let unfinished = solutions.length;
  const width = (): number => Math.ceil(services.runner.jobs / unfinished);
  const step = countSteps(services, `Judging ${problem.id}`, solutions.length * cases.length);
  const judging = { services, problem, cases, options, width, step };
  return Promise.all(
    solutions.map((solution) => judgeSolution(judging, solution).finally(() => unfinished--)),
  );
}
