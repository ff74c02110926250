import type { Evidence, Excerpt } from "../../core/results.ts";
import { formatCount, formatDuration } from "../../core/units.ts";
import { hasFailed, mustPass, type Verdict } from "../../core/verdict.ts";
import { evidenceOf, fullEvidenceOf } from "../../grade/evidence.ts";
import { explainFailure } from "../../grade/explain.ts";
import { grade } from "../../grade/grade.ts";
import { buildSubject, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { builtInputs } from "../../input/built-inputs.ts";
import { hasUncheckedGroup, rulesFor } from "../../problem/problem.ts";
import { needsAnswer, type Rules } from "../../problem/rules.ts";
import { jobFor, type Program } from "../../program/program.ts";
import type { Solution } from "../../program/solutions.ts";
import { Budget } from "../../search/budget.ts";
import { constantsOf } from "../../search/explore/constants.ts";
import { generatorsOf } from "../../search/input-source.ts";
import { Observer } from "../../search/observer.ts";
import { withinScope } from "../../search/scope.ts";
import type { Counting } from "../../search/slowest/climb.ts";
import { Judger } from "../../search/slowest/judger.ts";
import { breaksLimit, searchForSlowest, type Measured } from "../../search/slowest/search.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import { stemOf } from "../../store/paths.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { buildOracle, isTooSlow } from "../../suite/reference.ts";
import { freeNames, saveOnce, type Confirmable } from "../../suite/save-cases.ts";
import { saveOrHold, type StressOptions } from "./options.ts";

export interface SlowestInput {
  readonly input: string;
  /** A built input has the name of its attack. */
  readonly attack: string | null;
  /** Where its output could not be checked, AC says only that it ended well. */
  readonly verdict: Verdict;
  readonly message: string;
  readonly cpuMs: number;
  readonly memoryBytes: number;
  readonly brokeLimit: boolean;
  /** The path is relative to the workspace. */
  readonly savedAs: string | null;
  readonly inputExcerpt: Excerpt;
  readonly call?: string;
  /** It is there for a crash or a wrong answer. */
  readonly evidence?: Evidence;
  /** Where the cache holds it. */
  readonly inputFile: string;
}

export interface SlowestResult {
  readonly problem: string;
  readonly solution: string;
  readonly seed: number;
  /** It counts the small inputs too. */
  readonly tried: number;
  /** On how many of them the output was checked. */
  readonly outputsChecked: number;
  /** It is false where the search had only CPU time to go by. */
  readonly countedSteps: boolean;
  /** It includes the language's multiplier. */
  readonly timeLimitMs: number;
  readonly searchMs: number;
  readonly interrupted: boolean;
  readonly unread: readonly string[];
  /** It is null if it was interrupted before the first real run. */
  readonly slowest: SlowestInput | null;
}

/** Such a case would stop every run, unless it may go without an answer. */
async function cannotBeAnswered(
  services: Services,
  { problem, solutions }: OpenProblem,
  testCase: TestCase,
): Promise<boolean> {
  if (testCase.answer || !needsAnswer(testCase.rules)) return false;
  if (!solutions.reference) return true;
  // Any other reference that is too slow is at fault.
  const isBruteForce = hasUncheckedGroup(problem) || !mustPass(solutions.reference);
  if (!isBruteForce || "failure" in (await services.build(solutions.reference))) return false;
  const { program, limits } = await buildOracle(services, problem, solutions.reference);
  return isTooSlow(await grade(services, program, testCase, { limits }));
}

/** Gives undefined where the program cannot be built with counters. */
async function countingFor(
  services: Services,
  solution: Solution,
  program: Program,
  rules: Rules,
  { allowance }: StressOptions,
): Promise<Counting | undefined> {
  const observer = await Observer.open(services, solution, { program, limits: rules.limits }, rules, {
    hangsByClock: allowance.timeMs !== undefined,
  });
  if (!observer.instrumented) return undefined;
  const tools = await ToolLanes.open(services, rules);
  return { observer, invalidAmong: (texts, signal) => tools.invalidAmong(rules, texts, signal) };
}

export async function slowest(
  services: Services,
  opened: OpenProblem,
  solution: Solution,
  options: StressOptions,
): Promise<Confirmable<SlowestResult>> {
  const { seed, allowance, stop } = options;
  const problem = withinScope(opened.problem, options);
  const freeName = (): string => freeNames(services, problem)(`slowest-${stemOf(solution.name)}`, true);
  const rules = rulesFor(problem, `cases/${freeName()}`);
  const generators = generatorsOf(problem);
  const program = await buildSubject(services, solution);
  const counting = problem.input && (await countingFor(services, solution, program, rules, options));
  const judger = await Judger.open(services, opened, program, rules);
  const { reference } = judger;
  const built = problem.input
    ? builtInputs(problem.input, {
        constants: reference ? constantsOf(reference) : [],
        suspected: constantsOf(program),
        seed,
        skipped: problem.skippedAttacks,
      })
    : [];

  const budget = new Budget(allowance);
  let [tried, lead] = [0, ""];
  const onTried = (count: number): void => {
    const detail = formatCount((tried += count), "input") + lead;
    services.emit({
      kind: "progress",
      activity: "Searching",
      ...budget.progress,
      detail,
    });
  };
  const onLeader = ({ graded }: Measured): void => {
    lead = `, the slowest ${formatDuration(graded.run.cpuMs)}`;
    onTried(0);
  };
  const found = await searchForSlowest(services, {
    problem,
    generators,
    built,
    rules,
    judger,
    counting,
    seed,
    budget,
    stop,
    onTried,
    onLeader,
  });

  async function reported({ text, attack, testCase, graded }: Measured): Promise<SlowestInput> {
    const { verdict, message, run } = graded;
    const brokeLimit = breaksLimit(verdict);
    const evidence =
      hasFailed(graded) && !brokeLimit
        ? {
            ...(await fullEvidenceOf(services, [problem.id, solution.name], program, testCase, graded)),
            finding: await explainFailure(services, solution, program, testCase, graded),
          }
        : undefined;
    const { input: inputExcerpt, call } = evidenceOf(services, program, testCase, graded);
    return {
      input: text,
      attack: attack ?? null,
      ...(verdict === "SKIP" ? { verdict: "AC", message: "" } : { verdict, message }),
      cpuMs: run.cpuMs,
      memoryBytes: run.memoryBytes,
      brokeLimit,
      savedAs: null,
      inputExcerpt,
      call,
      evidence,
      inputFile: services.store.keep([problem.id, solution.name, "slowest.in"], testCase.input),
    };
  }
  judger.passedOver.warn(services, problem, "input");
  const result: SlowestResult = {
    problem: problem.id,
    solution: solution.name,
    seed,
    tried,
    outputsChecked: judger.checked,
    countedSteps: counting !== undefined,
    timeLimitMs: jobFor(program, rules.limits).limits.timeMs,
    searchMs: Math.round(budget.elapsedMs),
    interrupted: stop.aborted,
    unread: problem.unread,
    slowest: found ? await reported(found) : null,
  };
  if (!found || !hasFailed(found.graded)) return { result };
  return saveOrHold(problem, options, result, async () => {
    const mayGoUnchecked = await cannotBeAnswered(services, opened, found.testCase);
    const { savedAs } = saveOnce(services, problem, freeName(), { ...found.testCase, mayGoUnchecked });
    return { ...result, slowest: result.slowest && { ...result.slowest, savedAs } };
  });
}
