import type { Content } from "../core/content.ts";
import { formatPlace, JudgeFailure } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import { GIB } from "../core/units.ts";
import { describeUnread } from "../core/unread.ts";
import { hasFailed, type Ruling } from "../core/verdict.ts";
import type { Graded } from "../grade/check.ts";
import { gradeAsOracle, type GradeOptions } from "../grade/grade.ts";
import { mustBuild, type Services } from "../grade/services.ts";
import { DRAWN_NAME, type TestCase } from "../grade/test-case.ts";
import { describeFailure } from "../grade/tools.ts";
import { hasUncheckedGroup, mayBeForbidden, type Problem } from "../problem/problem.ts";
import { adviceOnChecker, needsAnswer } from "../problem/rules.ts";
import type { Program } from "../program/program.ts";
import type { Solution } from "../program/solutions.ts";
import { excerptOfStart } from "../verdict/excerpt.ts";
import { UNCHECKED_ENDING } from "./stored-cases.ts";

/** The solution whose output counts as the answer, built. */
export interface Oracle {
  readonly program: Program;
  readonly limits: Limits;
  /** It is a text such as "The reference bfs.ts". */
  readonly title: string;
  readonly isBruteForce: boolean;
}

/** The oracle went wrong on a valid input. */
export class OracleFailure extends JudgeFailure {
  readonly input: Content;
  readonly graded: Graded;

  constructor(message: string, { name }: Program, input: Content, graded: Graded) {
    super(message, { file: name });
    this.input = input;
    this.graded = graded;
  }
}

const BRUTE_FORCE_TIME_FACTOR = 10;
const INPUT_LINES = 10;

/** A brute force may be the reference: one that is expected to break a limit gets far more to answer in. */
export async function buildOracle(services: Services, problem: Problem, solution: Solution): Promise<Oracle> {
  const title = solution.reference ? `The reference ${solution.name}` : solution.name;
  const program = await mustBuild(services, solution, title);
  const { limits } = problem;
  const lenient = {
    ...limits,
    timeMs: Math.max(10_000, BRUTE_FORCE_TIME_FACTOR * limits.timeMs),
    memoryBytes: Math.max(2 * GIB, limits.memoryBytes),
  };
  const isBruteForce = solution.expected.some((verdict) => isTooSlow({ verdict }));
  return { program, limits: isBruteForce ? lenient : limits, title, isBruteForce };
}

export function isTooSlow({ verdict }: Pick<Ruling, "verdict">): boolean {
  return verdict === "TLE" || verdict === "MLE";
}

/** Whether a rule under `unread` is the likely cause of the oracle's failure on an input that the judge made. */
export function isDueToUnread(problem: Problem, { isBruteForce }: Oracle, ruling: Ruling): boolean {
  const isJustSlow = isTooSlow(ruling) && (isBruteForce || hasUncheckedGroup(problem));
  return problem.unread.length > 0 && ruling.verdict !== "JE" && !isJustSlow;
}

function describeCause(problem: Problem, oracle: Oracle, ruling: Ruling): string {
  if (!isDueToUnread(problem, oracle, ruling)) return "That input may break a rule.";
  return `${isTooSlow(ruling) ? "Unless the program is just slow, that" : "That"} input most likely breaks a rule.`;
}

function adviceOnSlowness(
  { limits }: Oracle,
  { name, rules, place, answer }: TestCase,
  { verdict }: Ruling,
): string {
  const unchecked = "only limits and crashes are then judged";
  const ways: Readonly<Record<string, string | undefined>> = {
    generated: `To keep such cases without answers, give their group checked: false in ${formatPlace(place)}; ${unchecked}.`,
    cases: `To keep this case without an answer, make the file ${place.file?.replace(/\.in$/i, UNCHECKED_ENDING)}; ${unchecked}.`,
    [DRAWN_NAME]: "judge stress draws smaller inputs under --with, as in --with N=1..8.",
  };
  const way = answer || rules.passes > 1 ? undefined : ways[name.split("/")[0]];
  const withoutAnswers = answer ? "" : adviceOnChecker(rules);
  const room = `A reference that is meant to be slow gets more room if expect lists it as ${verdict}.`;
  return (way ? `\n${way}` : "") + withoutAnswers + (limits === rules.limits ? `\n${room}` : "");
}

/** Puts the input where the message of an `OracleFailure` says that it is. */
export function keepFailingInput({ store }: Services, { id }: Problem, input: Content): string {
  return store.keep([id, "reference.in"], input);
}

function blame(
  services: Services,
  problem: Problem,
  oracle: Oracle,
  testCase: TestCase,
  graded: Graded,
): JudgeFailure {
  const { name, answerPlace, input } = testCase;
  const { title, program } = oracle;

  if (graded.verdict === "WA" && answerPlace) {
    return new JudgeFailure(
      `${title} contradicts the stored answer of ${name}: ${graded.message}\n` +
        `Mend the reference, or mend or delete the answer in ${formatPlace(answerPlace)}.`,
      { file: program.name },
    );
  }
  const kept = services.workspace.show(keepFailingInput(services, problem, input));
  const { lines, more } = excerptOfStart(services.store.open(input), INPUT_LINES);
  const shown = [...lines, ...(more ? ["…"] : [])].map((line) => `  ${line}`).join("\n");
  const advice = isTooSlow(graded) ? adviceOnSlowness(oracle, testCase, graded) : "";
  const isInDoubt = name === DRAWN_NAME ? problem.unread.length > 0 : mayBeForbidden(problem, name);
  const doubt = isInDoubt
    ? `\n${describeCause(problem, oracle, graded)} ${describeUnread(problem.unread)}`
    : "";
  return new OracleFailure(
    `${title} failed on ${name}: ${describeFailure(graded, program, graded.run)}${advice}\nThe input is in ${kept}:\n${shown}${doubt}`,
    program,
    input,
    graded,
  );
}

/** Throws for a faulty answer, since these answers are about to be written out. */
export function refuseFaultyAnswers(cases: readonly TestCase[]): void {
  const faulty = cases.find(({ answerFault }) => answerFault !== undefined);
  if (faulty)
    throw new JudgeFailure(
      `What the reference prints for ${faulty.name} is not known to be right, so nothing was written.\n${faulty.answerFault}`,
      { file: faulty.answeredBy },
    );
}

/** The case with an answer: the stored one, which the oracle must match, or else the oracle's own. */
export async function answerOrBlame(
  services: Services,
  problem: Problem,
  oracle: Oracle,
  testCase: TestCase,
  cache?: GradeOptions["cache"],
): Promise<{ testCase: TestCase; graded: Graded }> {
  const { graded, answer } = await gradeAsOracle(services, oracle.program, testCase, {
    limits: oracle.limits,
    cache,
  });
  // A checker that fails is no contradiction, and will be reported for each solution that it fails on.
  if (hasFailed(graded) && (graded.verdict !== "JE" || (!answer && needsAnswer(testCase.rules))))
    throw blame(services, problem, oracle, testCase, graded);
  const answerFault = hasFailed(graded) ? graded.message : undefined;
  const given = testCase.answer || !answer ? {} : { answer, answeredBy: oracle.program.name, answerFault };
  return { testCase: { ...testCase, ...given }, graded };
}
