import { JudgeError, JudgeFailure } from "../core/errors.ts";
import { hasFailed } from "../core/verdict.ts";
import { checkOutput, type Graded } from "../grade/check.ts";
import { grade } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import { drawnCase, type TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import type { Rules } from "../problem/rules.ts";
import { inlineContent } from "../store/content.ts";
import type { PassedOver } from "../suite/passed-over.ts";
import { answerOrBlame, isDueToUnread, isTooSlow, OracleFailure, type Oracle } from "../suite/reference.ts";
import { InvalidCase, validate } from "../suite/validate.ts";
import { costOf } from "./costs.ts";
import { retryHangs } from "./hangs.ts";
import type { CheckedLane } from "./lanes/checked-lane.ts";
import { outcomeOf } from "./lanes/feeds.ts";
import type { TrialCost, Outcome } from "./lanes/lane.ts";
import type { SharedAnswers } from "./shared-answers.ts";
import type { Checkable, ToolLanes, Acceptance } from "./tool-lanes.ts";

/** A failure that real, limited processes have shown. */
export interface Counterexample {
  readonly text: string;
  readonly testCase: TestCase;
  readonly graded: Graded;
  /** The plain build passes, and only the sanitizers find fault with it. */
  readonly onlySanitized?: boolean;
}

/** One kind of failure. */
export interface Sought {
  /** A lane shows it as this. */
  readonly outcome: Outcome["kind"];
  readonly matches: (graded: Graded) => boolean;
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
  /** Whether an output that is the same as the oracle's is taken to be right, without a word from the checker. */
  readonly trustsOracle: boolean;
  /** Whether a JE on the subject's output is its failure, and no error. A checker says so of one that beats the answer. */
  readonly takesBlame?: boolean;
  /** Without an oracle, this is the subject's own lane. */
  readonly answers: CheckedLane;
  /** It stands before `answers`, where several subjects are held against one oracle. */
  readonly shared?: SharedAnswers;
  readonly subject: CheckedLane;
  readonly tools: ToolLanes;
  /** Whether the search may plan by how long trials really take. */
  readonly heedsClock: boolean;
  /** With this, an input is no error if the oracle's failure on it is likely due to `unread`. */
  readonly passedOver?: PassedOver;
  /** It says that the input was just too large for the oracle, and so is not passed over. */
  readonly isOutgrown?: (failure: OracleFailure) => boolean;
  /** With this, it alone says whether an input on which the oracle fails is passed over, or is an error. */
  readonly passesOver?: (failure: OracleFailure) => boolean;
  /** A search leaves these inputs out. */
  readonly skips?: (text: string) => boolean;
  /** With this, an input counts as passed if it fails in another way, or if the oracle is too slow for it. */
  readonly sought?: Sought;
}

/** A lane may fail on a longer input for want of time or stack, so only a real run can pass over that. */
const MOST_BELIEVED_CHARACTERS = 1000;

/** It is told what becomes of each input, by its index. */
export interface TrialListener {
  /** It is asked whenever there is a chance to stop. */
  goesOn(): boolean;
  onTried(at: number): void;
  onInvalid(at: number): void;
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

  /** It is the cost of a trial, with its checking. */
  get cost(): TrialCost {
    const { rules, answers, subject, tools, heedsClock } = this.setUp;
    return costOf([answers, subject, tools.checkerLane(rules) ?? []].flat(), heedsClock);
  }

  /** It is false where a validator takes a process for each input and a trial does not. It then sees only the suspects. */
  get canSift(): boolean {
    const { rules, tools, heedsClock } = this.setUp;
    return this.cost === "process" || costOf(tools.validatorLanes(rules), heedsClock) !== "process";
  }

  /** It changes when a lane proves to have misled, or to be slower than it seemed. */
  get laneVersion(): string {
    const { rules, answers, subject, tools } = this.setUp;
    return [
      this.cost,
      ...[answers, subject, tools.checkerLane(rules)].map((lane) => lane?.fallbackReason),
    ].join();
  }

  /** Runs both programs on the first of the inputs. Only the last pair may lack an output. */
  async outcomes(texts: readonly string[], known?: readonly Outcome[]): Promise<OutcomePair[]> {
    const { answers, shared = answers, subject } = this.setUp;
    const { signal } = this.services;
    const running = subject.run(texts, signal);
    const [expected, actual] = await Promise.all([
      known ?? (shared === subject ? running : shared.run(texts, signal)),
      running,
    ]);
    return texts
      .slice(0, Math.min(expected.length, actual.length))
      .map((text, index) => ({ text, expected: expected[index], actual: actual[index] }));
  }

  /** The two outputs, where it takes the checker to say whether the subject's is right. */
  #outputsToCheck({ text, expected, actual }: OutcomePair): Checkable | undefined {
    if (expected?.kind !== "output" || actual?.kind !== "output") return undefined;
    if (expected.output === actual.output && this.setUp.trustsOracle) return undefined;
    return { input: text, answer: expected.output, output: actual.output };
  }

  /** What a checker program says in its lane, of each pair that needs it. */
  async #acceptancesOf(
    pairs: readonly OutcomePair[],
    { checker, moreCheckers, limitsOnly }: Rules,
  ): Promise<Acceptance[]> {
    if (checker?.kind !== "program" || moreCheckers || limitsOnly) return [];
    const all = pairs.map((pair) => this.#outputsToCheck(pair));
    const asked = all.filter((outputs) => outputs !== undefined);
    const acceptances = (await this.setUp.tools.check(checker, asked, this.services.signal)).values();
    return all.map((outputs) => outputs && acceptances.next().value);
  }

  async #looksWrong(pair: OutcomePair, rules: Rules, acceptance: Acceptance): Promise<boolean> {
    const outputs = this.#outputsToCheck(pair);
    if (!outputs) return pair.expected?.kind !== "output" || pair.actual?.kind !== "output";
    if (acceptance !== undefined) return !acceptance;
    const testCase = { ...drawnCase(pair.text, rules), answer: inlineContent(outputs.answer) };
    const checked = await checkOutput(this.services, testCase, inlineContent(outputs.output), "bypass");
    for (const note of checked.notes ?? []) this.setUp.subject.notes.add(note);
    return hasFailed(checked);
  }

  /** Whether the input is worth a real run. One that lacks an output always is. */
  async looksWrong(pair: OutcomePair, rules = this.setUp.rules): Promise<boolean> {
    return this.#looksWrong(pair, rules, (await this.#acceptancesOf([pair], rules))[0]);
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

  /** The verdict of real processes. Throws if the oracle fails on a valid input that is not passed over. */
  async confirm(pair: OutcomePair): Promise<Counterexample | undefined> {
    const found = await this.#confirm(pair);
    return found instanceof JudgeError ? undefined : found;
  }

  async #confirm(pair: OutcomePair): Promise<Counterexample | InvalidCase | OracleFailure | undefined> {
    const { problem, oracle, trustsOracle, subject, passedOver, isOutgrown, passesOver, sought } = this.setUp;
    const valid = await this.#validCase(pair.text);
    if (valid instanceof InvalidCase) return valid;
    return this.#failureOn(valid, pair).catch((error: unknown) => {
      if (!oracle || !(error instanceof OracleFailure)) throw error;
      if (passesOver) {
        if (passesOver(error)) return error;
        throw error;
      }
      if (passedOver && isDueToUnread(problem, oracle, error.graded) && !isOutgrown?.(error)) {
        passedOver.add(error);
        return error;
      }
      const isOwnOracle = !trustsOracle && oracle.program === subject.program;
      // What was rejected is no answer, so the case has none.
      if (isOwnOracle) return this.#ifSought({ text: pair.text, testCase: valid, graded: error.graded });
      if (sought && isTooSlow(error.graded)) return error;
      throw error;
    });
  }

  #ifSought(failure: Counterexample): Counterexample | undefined {
    return (this.setUp.sought?.matches(failure.graded) ?? true) ? failure : undefined;
  }

  async #failureOn(
    valid: TestCase,
    { text, expected, actual }: OutcomePair,
  ): Promise<Counterexample | undefined> {
    const { services } = this;
    const { problem, oracle, answers, shared, subject } = this.setUp;
    const answer = oracle && (() => answerOrBlame(services, problem, oracle, valid, "bypass"));
    const answered = answer && (await (shared?.real(valid, answer) ?? answer()));
    if (answered?.graded.verdict === "JE") throw new JudgeFailure(answered.graded.message);
    if (answered && expected)
      await answers.crossCheck(text, expected, services.signal, outcomeOf(services, answered.graded));
    const testCase = answered?.testCase ?? valid;
    const graded = await grade(services, subject.program, testCase, {
      limits: subject.limits,
      cache: "bypass",
    });
    if (graded.verdict === "JE" && !this.setUp.takesBlame) throw new JudgeFailure(graded.message);
    for (const note of graded.notes ?? []) subject.notes.add(note);
    if (actual) await subject.crossCheck(text, actual, services.signal, outcomeOf(services, graded));
    return hasFailed(graded) ? this.#ifSought({ text, testCase, graded }) : undefined;
  }

  /**
   * Once real runs have shown that the oracle fails on some inputs, it runs first, and its lane is believed. This takes
   * such an input out of `places`, and gives the outcomes of those before it.
   */
  async #answersAhead(texts: readonly string[], places: number[]): Promise<Outcome[] | undefined> {
    const { answers, shared = answers, passedOver } = this.setUp;
    if (!passedOver?.failure) return undefined;
    const outcomes = await shared.run(
      places.map((at) => texts[at]),
      this.services.signal,
    );
    const last = outcomes.length - 1;
    const kind = passedOver.failure.graded.verdict === "TLE" ? "hang" : "crash";
    if (outcomes[last].kind !== kind || texts[places[last]].length > MOST_BELIEVED_CHARACTERS)
      return outcomes;
    passedOver.add();
    places.splice(last, 1);
    return outcomes.slice(0, last);
  }

  async #first<T>(
    texts: readonly string[],
    known: readonly Outcome[] | undefined,
    settle: (pair: OutcomePair) => Promise<T | InvalidCase | OracleFailure | undefined>,
    listener?: TrialListener,
  ): Promise<[number, T] | undefined> {
    const { signal } = this.services;
    const { rules, tools, skips } = this.setUp;
    signal.throwIfAborted();
    // Programs may do anything on an invalid input. Until one has turned up, only suspects are worth a validator's time.
    const isSifted = tools.hasMetInvalid && this.canSift;
    const invalid = isSifted ? await tools.invalidAmong(rules, texts, signal) : undefined;
    const places = [...texts.keys()].filter((at) => !invalid?.has(texts[at]) && !skips?.(texts[at]));
    for (const at of texts.keys()) if (invalid?.has(texts[at])) listener?.onInvalid(at);
    const goesOn = (): boolean => listener?.goesOn() ?? true;
    while (places.length > 0 && goesOn()) {
      const answers = known ? places.map((at) => known[at]) : await this.#answersAhead(texts, places);
      const pairs = await this.outcomes(
        places.slice(0, answers?.length).map((at) => texts[at]),
        answers,
      );
      const acceptances = await this.#acceptancesOf(pairs, rules);
      for (const [index, at] of places.splice(0, pairs.length).entries()) {
        const pair = pairs[index];
        if (!(await this.#looksWrong(pair, rules, acceptances[index]))) {
          listener?.onTried(at);
          continue;
        }
        if (!isSifted && (await tools.invalidAmong(rules, [pair.text], signal)).size > 0) {
          listener?.onInvalid(at);
          continue;
        }
        const found = await settle(pair);
        if (found instanceof InvalidCase) listener?.onInvalid(at);
        else if (!(found instanceof OracleFailure)) {
          listener?.onTried(at);
          if (found !== undefined) return [at, found];
        }
        if (!goesOn()) return undefined;
      }
    }
    return undefined;
  }

  /** The first of the inputs on which the subject really fails, with its index. `known` spares running the oracle. */
  firstFailure(
    texts: readonly string[],
    known?: readonly Outcome[],
    listener?: TrialListener,
  ): Promise<[number, Counterexample] | undefined> {
    return this.#first<Counterexample>(texts, known, (pair) => this.#confirm(pair), listener);
  }

  /**
   * Does what `firstFailure` does, but believes the lanes that the subject fails. It gives -1 if there is none. With
   * `onHang`, a hang is told of, and is no failure.
   */
  async firstSuspect(texts: readonly string[], onHang?: () => void): Promise<number> {
    const { answers, subject, heedsClock, sought } = this.setUp;
    const settle = async (pair: OutcomePair): Promise<unknown> => {
      const { text, expected, actual } = pair;
      if (onHang && actual?.kind === "hang") {
        onHang();
        return undefined;
      }
      if (sought && actual?.kind !== sought.outcome) {
        const isClear =
          actual?.kind === "output" ||
          (actual?.kind !== "unsupported" && text.length <= MOST_BELIEVED_CHARACTERS);
        return isClear ? undefined : this.confirm(pair);
      }
      if (expected?.kind !== "output" && !(sought && answers === subject)) return this.confirm(pair);
      if (heedsClock || actual?.kind !== "hang") return true;
      const [again] = await retryHangs(subject, [text], [actual], this.services.signal);
      return (
        (await this.looksWrong({
          ...pair,
          actual: again,
          ...(answers === subject && { expected: again }),
        })) || undefined
      );
    };
    return (await this.#first(texts, undefined, settle))?.[0] ?? -1;
  }
}
