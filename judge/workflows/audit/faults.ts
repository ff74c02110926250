// Valid inputs on which the reference itself goes wrong. Its answer to such an input is worth nothing.
import { abortAfter } from "../../core/deadline.ts";
import { GIB } from "../../core/units.ts";
import type { Verdict } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import { drawnCase, type TestCase } from "../../grade/test-case.ts";
import { parseInput } from "../../input/parse.ts";
import { candidateOf, shrink } from "../../input/shrink.ts";
import type { Program } from "../../program/program.ts";
import { findingOf } from "../../program/sanitized.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import type { TestSetUp } from "../../search/tester.ts";
import { answerOrBlame, OracleFailure, type Oracle } from "../../suite/reference.ts";
import type { TimedCase } from "./try-mutant.ts";

export interface ReferenceFault {
  /** Null where it ends well, but does something undefined. */
  readonly verdict: Verdict | null;
  readonly message: string;
  /** The smallest that was found. */
  readonly input: string;
}

/** One build of the reference, and the smallest input on which it is known to go wrong. */
interface Witnessed {
  readonly lane: CheckedLane;
  readonly faultOn: (testCase: TestCase) => Promise<ReferenceFault | undefined>;
  fault?: ReferenceFault;
}

const SANITIZED_SLOWDOWN = 5;
const MOST_CONFIRMATIONS = 3;
const SHRINK_MS = 4000;

export class Faults {
  /** The error that the reference's smallest failure would be as a case. */
  failure: OracleFailure | undefined;
  readonly #services: Services;
  readonly #setUp: TestSetUp;
  readonly #oracle: Oracle;
  readonly #plain: Witnessed;
  readonly #sanitized: Witnessed | undefined;

  constructor(services: Services, setUp: TestSetUp, oracle: Oracle, sanitized: Program | undefined) {
    this.#services = services;
    this.#setUp = setUp;
    this.#oracle = oracle;
    const faultOn = async (testCase: TestCase): Promise<ReferenceFault | undefined> => {
      const answered = await this.#answer(testCase);
      return "rules" in answered ? undefined : answered;
    };
    this.#plain = { lane: setUp.answers, faultOn };
    this.#sanitized = sanitized && this.#underSanitizers(sanitized);
  }

  #underSanitizers(program: Program): Witnessed {
    const services = this.#services;
    const usual = this.#oracle.limits;
    const limits = {
      ...usual,
      timeMs: SANITIZED_SLOWDOWN * usual.timeMs,
      memoryBytes: usual.memoryBytes + GIB,
    };
    return {
      lane: new CheckedLane(services, { program, limits, feed: caseFeed(this.#setUp.rules) }),
      async faultOn(testCase) {
        const message = findingOf(
          program,
          (await grade(services, program, testCase, { limits, cache: "bypass" })).run,
        );
        return message === undefined
          ? undefined
          : { verdict: null, message, input: services.store.text(testCase.input) };
      },
    };
  }

  async #answer(testCase: TestCase): Promise<TimedCase | ReferenceFault> {
    try {
      const answered = await answerOrBlame(
        this.#services,
        this.#setUp.problem,
        this.#oracle,
        testCase,
        "bypass",
      );
      return { ...answered.testCase, cpuMs: answered.graded.run.cpuMs };
    } catch (error) {
      if (!(error instanceof OracleFailure)) throw error;
      const input = this.#services.store.text(testCase.input);
      if (input.length <= (this.#plain.fault?.input.length ?? Infinity)) this.failure = error;
      return { verdict: error.ruling.verdict, message: error.ruling.message, input };
    }
  }

  #note(build: Witnessed, fault: ReferenceFault | undefined): boolean {
    if (fault && fault.input.length <= (build.fault?.input.length ?? Infinity)) build.fault = fault;
    return fault !== undefined;
  }

  /** The case with the reference's answer, if real runs show nothing wrong with that. */
  async soundCase(testCase: TestCase): Promise<TimedCase | undefined> {
    const answered = await this.#answer(testCase);
    if (!("rules" in answered)) return void this.#note(this.#plain, answered);
    return this.#sanitized && this.#note(this.#sanitized, await this.#sanitized.faultOn(testCase))
      ? undefined
      : answered;
  }

  /** Those of the inputs on which every build gives an output in its lane. The smallest of the others get a real run. */
  async sift(texts: readonly string[]): Promise<string[]> {
    const { rules } = this.#setUp;
    let sound = texts.toSorted((a, b) => a.length - b.length);
    for (const build of [this.#plain, this.#sanitized ?? []].flat()) {
      const outcomes = await build.lane.runAll(sound, this.#services.signal);
      const isSuspect = (at: number): boolean => ["crash", "hang"].includes(outcomes[at].kind);
      for (const text of sound.filter((_, at) => isSuspect(at)).slice(0, MOST_CONFIRMATIONS))
        if (this.#note(build, await build.faultOn(drawnCase(text, rules)))) break;
      sound = sound.filter((_, at) => !isSuspect(at));
    }
    return sound;
  }

  async #shrink(build: Witnessed): Promise<void> {
    const { problem, rules, tools } = this.#setUp;
    // A lane gives up on a slow run long before the limit, so it cannot tell which inputs break that.
    if (!problem.input || !build.fault || build.fault.verdict === "TLE") return;
    const signal = abortAfter(SHRINK_MS, this.#services.signal);
    const firstCrash = async (texts: readonly string[]): Promise<number> => {
      const invalid = await tools.invalidAmong(rules, texts, signal);
      const valid = texts.filter((text) => !invalid.has(text));
      const outcomes = await build.lane.runAll(valid, signal);
      return texts.indexOf(valid[outcomes.findIndex(({ kind }) => kind === "crash")]);
    };
    let smallest = candidateOf(parseInput(problem.input, Buffer.from(build.fault.input)));
    try {
      for await (smallest of shrink(problem.input, smallest, firstCrash)) signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted || this.#services.signal.aborted) throw error;
    }
    this.#note(build, await build.faultOn(drawnCase(smallest.text, rules)));
  }

  /** A failure, and something undefined; each if there was any, and as small as it can be made. */
  async smallest(): Promise<ReferenceFault[]> {
    const builds = [this.#plain, this.#sanitized ?? []].flat();
    for (const build of builds) await this.#shrink(build);
    return builds.flatMap(({ fault }) => fault ?? []);
  }
}
