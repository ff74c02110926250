// A real run in the search for the slowest input, with its output checked wherever that can be done.
import { JudgeFailure } from "../../core/errors.ts";
import type { Graded } from "../../grade/check.ts";
import { grade, gradeAsOracle } from "../../grade/grade.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { checksWithoutAnswer, withoutAnswer, type Rules } from "../../problem/rules.ts";
import type { Program } from "../../program/program.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { PassedOver } from "../../suite/passed-over.ts";
import {
  answerOrBlame,
  buildOracle,
  isDueToUnread,
  isTooSlow,
  OracleFailure,
  type Oracle,
} from "../../suite/reference.ts";
import { proveOnStoredAnswers } from "../../suite/suite.ts";
import { InvalidCase } from "../../suite/validate.ts";
import { isBeyondBruteForce } from "../scope.ts";

export interface GradedCase {
  readonly testCase: TestCase;
  readonly graded: Graded;
}

const UNCACHED = { cache: "bypass" } as const;

/** The search can do without the reference, so a failure of that only ends the checking. */
function giveUpReference(services: Services, error: unknown, attack?: string): undefined {
  if (!(error instanceof JudgeFailure)) throw error;
  if (!(error instanceof OracleFailure && isTooSlow(error.graded)))
    warn(services, `${error.message}\nThe search goes on, but outputs are not checked.`);
  else if (attack !== undefined)
    warn(
      services,
      `The reference got ${error.graded.verdict} on the built input ${attack}.\nThe search goes on, but outputs are not checked.`,
    );
  return undefined;
}

export class Judger {
  /** How many outputs were checked. */
  checked = 0;
  readonly passedOver = new PassedOver();
  readonly #problem: Problem;
  readonly #program: Program;
  #oracle: Oracle | undefined;

  private constructor(problem: Problem, program: Program, oracle: Oracle | undefined) {
    this.#problem = problem;
    this.#program = program;
    this.#oracle = oracle;
  }

  static async open(
    services: Services,
    { problem, solutions: { reference } }: OpenProblem,
    program: Program,
    rules: Rules,
  ): Promise<Judger> {
    if (!reference || checksWithoutAnswer(rules)) return new Judger(problem, program, undefined);
    const provenOracle = async (): Promise<Oracle> => {
      const oracle = await buildOracle(services, problem, reference);
      if (oracle.program !== program) await proveOnStoredAnswers(services, problem, reference);
      // A brute force's own limits would use up the search on one input.
      return { ...oracle, limits: rules.limits };
    };
    const oracle = await provenOracle().catch((error: unknown) => giveUpReference(services, error));
    return new Judger(problem, program, oracle);
  }

  /** It is undefined once the reference has been given up. */
  get reference(): Program | undefined {
    return this.#oracle?.program;
  }

  /** Adds the reference's answer, if that comes in time. */
  async #answered(services: Services, testCase: TestCase, attack?: string): Promise<TestCase> {
    const problem = this.#problem;
    if (!this.#oracle || isBeyondBruteForce(problem, services.store.read(testCase.input))) return testCase;
    try {
      return (await answerOrBlame(services, problem, this.#oracle, testCase, UNCACHED.cache)).testCase;
    } catch (error) {
      // This search seeks slow inputs, so one that is too much for the reference is not passed over.
      if (
        error instanceof OracleFailure &&
        !isTooSlow(error.graded) &&
        isDueToUnread(problem, this.#oracle, error.graded)
      ) {
        this.passedOver.add(error);
        throw new InvalidCase(error.message, error.message, error);
      }
      this.#oracle = giveUpReference(services, error, attack);
      return testCase;
    }
  }

  /** The verdict is SKIP where the run ended well, and its output could not be checked. */
  async judge(services: Services, valid: TestCase, attack?: string): Promise<GradedCase> {
    const program = this.#program;
    if (this.#oracle?.program === program)
      return { testCase: valid, graded: (await gradeAsOracle(services, program, valid, UNCACHED)).graded };
    const testCase = await this.#answered(services, valid, attack);
    const { answer, rules } = testCase;
    const lacksAnswer = !answer && !checksWithoutAnswer(rules) && this.#problem.reference !== undefined;
    // The checker of a multi-pass problem cannot be skipped, but its word counts for nothing without the answer.
    const judged =
      lacksAnswer && rules.passes === 1 ? { ...testCase, rules: withoutAnswer(rules) } : testCase;
    const graded = await grade(services, program, judged, UNCACHED);
    if (lacksAnswer && rules.passes > 1 && ["WA", "JE"].includes(graded.verdict))
      return { testCase, graded: { ...graded, verdict: "SKIP" } };
    if (!lacksAnswer && ["AC", "WA"].includes(graded.verdict)) this.checked++;
    return { testCase, graded };
  }
}
