import { JudgeFailure } from "../core/errors.ts";
import { hasFailed } from "../core/verdict.ts";
import { checkOutput, type Graded } from "../grade/check.ts";
import { grade } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import { drawnCase, type TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import type { Rules } from "../problem/rules.ts";
import { inlineContent } from "../store/content.ts";
import { answerOrBlame, type Oracle } from "../suite/reference.ts";
import { InvalidCase, validate } from "../suite/validate.ts";
import type { CheckedLane } from "./lanes/checked-lane.ts";
import type { Outcome } from "./lanes/lane.ts";
import { outcomeOf } from "./lanes/process-lane.ts";

/** A failure that real, limited processes have shown. */
export interface Counterexample {
  readonly text: string;
  readonly testCase: TestCase;
  readonly graded: Graded;
}

/** How the two programs ended on one input, where that is known. */
export interface OutcomePair {
  readonly text: string;
  readonly expected?: Outcome;
  readonly actual?: Outcome;
}

export interface TestSetUp {
  readonly problem: Problem;
  /** The rules of the name under which a failing input would be saved. */
  readonly rules: Rules;
  /** There may be none where the rules need no answer. */
  readonly oracle: Oracle | undefined;
  readonly answers: CheckedLane;
  readonly subject: CheckedLane;
}

/** Differential testing: one program held against another, on inputs that nobody has stored. */
export class Tester {
  readonly services: Services;
  readonly setUp: TestSetUp;

  constructor(services: Services, setUp: TestSetUp) {
    this.services = services;
    this.setUp = setUp;
  }

  /** The same tester, cancelled by this signal too. */
  until(signal: AbortSignal): Tester {
    return new Tester(
      { ...this.services, signal: AbortSignal.any([this.services.signal, signal]) },
      this.setUp,
    );
  }

  /** Whether a trial, with its checking, costs far less than starting a process. */
  get isCheap(): boolean {
    const { rules, answers, subject } = this.setUp;
    return rules.checker?.kind === "comparison" && answers.isCheap && subject.isCheap;
  }

  /** Changes when a lane proves to have misled. */
  get laneVersion(): string {
    return [this.setUp.answers.fallbackReason, this.setUp.subject.fallbackReason].join();
  }

  /** Runs both programs on the inputs, up to the first on which one of them gives no output. */
  async outcomes(texts: readonly string[], known?: readonly Outcome[]): Promise<OutcomePair[]> {
    const { answers, subject } = this.setUp;
    const { signal } = this.services;
    const [expected, actual] = await Promise.all([
      known ?? answers.run(texts, signal),
      subject.run(texts, signal),
    ]);
    return texts
      .slice(0, Math.min(expected.length, actual.length))
      .map((text, index) => ({ text, expected: expected[index], actual: actual[index] }));
  }

  /** Whether the input is worth a real run. One that lacks an output always is. */
  async looksWrong({ text, expected, actual }: OutcomePair, rules = this.setUp.rules): Promise<boolean> {
    if (expected?.kind !== "output" || actual?.kind !== "output") return true;
    // A checker may reject what a program prints, though there is no other program to disagree with it.
    const { subject, answers } = this.setUp;
    if (expected.output === actual.output && subject.program !== answers.program) return false;
    const testCase = { ...drawnCase(text, rules), answer: inlineContent(expected.output) };
    const checked = await checkOutput(this.services, testCase, inlineContent(actual.output), "bypass");
    for (const note of checked.notes ?? []) subject.notes.add(note);
    return hasFailed(checked);
  }

  #validCase(text: string): Promise<TestCase | InvalidCase> {
    const { problem, rules } = this.setUp;
    return validate(this.services, problem, drawnCase(text, rules)).catch((error: unknown) => {
      if (error instanceof InvalidCase) return error;
      throw error;
    });
  }

  /** Why a validator rejects the input; undefined if none does. */
  async rejectionOf(text: string): Promise<string | undefined> {
    const valid = await this.#validCase(text);
    return valid instanceof InvalidCase ? valid.reason : undefined;
  }

  async isValid(text: string): Promise<boolean> {
    return (await this.rejectionOf(text)) === undefined;
  }

  /** Tries the inputs both in the lane and in real processes, which shows whether the lane is faithful. */
  async calibrate(texts: readonly string[]): Promise<Counterexample | undefined> {
    for (const text of texts) {
      const [pair] = await this.outcomes([text]);
      const failure = await this.confirm(pair);
      if (failure) return failure;
    }
    return undefined;
  }

  /** The verdict of real processes. Throws if the oracle fails on a valid input. */
  async confirm({ text, expected, actual }: OutcomePair): Promise<Counterexample | undefined> {
    const { services } = this;
    const { problem, oracle, answers, subject } = this.setUp;
    const valid = await this.#validCase(text);
    if (valid instanceof InvalidCase) return undefined;
    const answered = oracle && (await answerOrBlame(services, problem, oracle, valid, "bypass"));
    if (answered && expected)
      await answers.crossCheck(text, expected, services.signal, outcomeOf(services, answered.graded));
    const testCase = answered?.testCase ?? valid;
    const graded = await grade(services, subject.program, testCase, {
      limits: subject.limits,
      cache: "bypass",
    });
    if (graded.verdict === "JE") throw new JudgeFailure(graded.message);
    for (const note of graded.notes ?? []) subject.notes.add(note);
    if (actual) await subject.crossCheck(text, actual, services.signal, outcomeOf(services, graded));
    return hasFailed(graded) ? { text, testCase, graded } : undefined;
  }

  async #first<T>(
    texts: readonly string[],
    known: readonly Outcome[] | undefined,
    settle: (pair: OutcomePair) => Promise<T | undefined>,
    isWanted = (): boolean => true,
  ): Promise<[number, T] | undefined> {
    this.services.signal.throwIfAborted();
    for (let start = 0; start < texts.length && isWanted();) {
      const pairs = await this.outcomes(texts.slice(start), known?.slice(start));
      for (const pair of pairs) {
        if (!isWanted()) break;
        const found = (await this.looksWrong(pair)) ? await settle(pair) : undefined;
        if (found !== undefined) return [start, found];
        start++;
      }
    }
    return undefined;
  }

  /** The first of the inputs on which the subject really fails, with its index. `known` spares running the oracle. */
  firstFailure(
    texts: readonly string[],
    known?: readonly Outcome[],
    isWanted?: () => boolean,
  ): Promise<[number, Counterexample] | undefined> {
    return this.#first(texts, known, (pair) => this.confirm(pair), isWanted);
  }

  /** As `firstFailure`, but takes the lane's word for a failure of the subject. -1 if there is none. */
  async firstSuspect(texts: readonly string[]): Promise<number> {
    const found = await this.#first(texts, undefined, async (pair): Promise<unknown> => {
      if (pair.expected?.kind !== "output") return this.confirm(pair);
      return this.setUp.rules.validators.length === 0 || (await this.isValid(pair.text)) || undefined;
    });
    return found?.[0] ?? -1;
  }
}
