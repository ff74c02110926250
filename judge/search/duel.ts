import { JudgeFailure } from "../core/errors.ts";
import { hasFailed } from "../core/verdict.ts";
import { checkOutput, type Graded } from "../grade/check.ts";
import { grade } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import { inlineContent } from "../store/content.ts";
import { answerOrBlame, type Oracle } from "../suite/reference.ts";
import { InvalidCase, validate } from "../suite/validate.ts";
import type { Printed } from "./lane/lane.ts";
import type { Trials } from "./trials.ts";

/** A failure that real, limited processes have shown. */
export interface Counterexample {
  readonly text: string;
  readonly testCase: TestCase;
  readonly graded: Graded;
}

/** What the two programs printed for one input, where that is known. */
export interface Sighting {
  readonly text: string;
  readonly expected?: Printed;
  readonly actual?: Printed;
}

export interface Contestants {
  /** An interactive problem needs none. */
  readonly oracle: Oracle | undefined;
  readonly answers: Trials;
  readonly subject: Trials;
}

/** One program held against another on inputs that nobody has stored. */
export class Duel {
  readonly services: Services;
  readonly problem: Problem;
  readonly contestants: Contestants;

  constructor(services: Services, problem: Problem, contestants: Contestants) {
    this.services = services;
    this.problem = problem;
    this.contestants = contestants;
  }

  /** The same duel, cancelled by this signal too. */
  until(signal: AbortSignal): Duel {
    return new Duel(
      { ...this.services, signal: AbortSignal.any([this.services.signal, signal]) },
      this.problem,
      this.contestants,
    );
  }

  /** Whether a trial needs no new process. */
  get inLane(): boolean {
    if (this.problem.interactor || "path" in this.problem.checker) return false;
    return !this.contestants.answers.slowBecause && !this.contestants.subject.slowBecause;
  }

  /** Runs both programs on the inputs, up to the first on which one of them ends badly. */
  async sightings(texts: readonly string[], known?: readonly Printed[]): Promise<Sighting[]> {
    const { answers, subject } = this.contestants;
    const { signal } = this.services;
    if (this.problem.interactor) return texts.map((text) => ({ text }));
    const [expected, actual] = await Promise.all([
      known ?? answers.run(texts, signal),
      subject.run(texts, signal),
    ]);
    return texts
      .slice(0, Math.min(expected.length, actual.length))
      .map((text, index) => ({ text, expected: expected[index], actual: actual[index] }));
  }

  /** Whether the sighting is worth a real run. One that lacks an output always is. */
  async looksWrong({ text, expected, actual }: Sighting): Promise<boolean> {
    if (typeof expected !== "string" || typeof actual !== "string") return true;
    // A checker may reject what a program prints, though there is no other program to disagree with it.
    const { subject, answers } = this.contestants;
    if (expected === actual && subject.program !== answers.program) return false;
    const testCase = {
      name: "a drawn input",
      place: {},
      input: inlineContent(text),
      answer: inlineContent(expected),
    };
    const checked = await checkOutput(this.services, this.problem, testCase, inlineContent(actual), "bypass");
    for (const note of checked.notes ?? []) subject.notes.add(note);
    return hasFailed(checked);
  }

  async #validCase(text: string): Promise<TestCase | InvalidCase> {
    try {
      return await validate(this.services, this.problem, {
        name: "a drawn input",
        input: inlineContent(text),
        place: {},
      });
    } catch (error) {
      if (error instanceof InvalidCase) return error;
      throw error;
    }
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
      const [sighting] = await this.sightings([text]);
      const failure = await this.confirm(sighting);
      if (failure) return failure;
    }
    return undefined;
  }

  /** The verdict of real processes. Throws if the oracle fails on a valid input. */
  async confirm({ text, expected, actual }: Sighting): Promise<Counterexample | undefined> {
    const { services, problem } = this;
    const { oracle, answers, subject } = this.contestants;
    const valid = await this.#validCase(text);
    if (valid instanceof InvalidCase) return undefined;
    const answered = oracle && (await answerOrBlame(services, problem, oracle, valid, "bypass"));
    if (answered && expected !== undefined)
      await answers.checkAgainst(text, expected, answered.graded, services.signal);
    const testCase = answered?.testCase ?? valid;
    const graded = await grade(services, problem, subject.program, testCase, {
      limits: subject.limits,
      cache: "bypass",
    });
    if (graded.verdict === "JE") throw new JudgeFailure(graded.message);
    if (actual !== undefined) await subject.checkAgainst(text, actual, graded, services.signal);
    return hasFailed(graded) ? { text, testCase, graded } : undefined;
  }

  async #first<T>(
    texts: readonly string[],
    known: readonly Printed[] | undefined,
    settle: (sighting: Sighting) => Promise<T | undefined>,
    isWanted = (): boolean => true,
  ): Promise<[number, T] | undefined> {
    this.services.signal.throwIfAborted();
    for (let start = 0; start < texts.length && isWanted();) {
      const sightings = await this.sightings(texts.slice(start), known?.slice(start));
      for (const sighting of sightings) {
        if (!isWanted()) break;
        const found = (await this.looksWrong(sighting)) ? await settle(sighting) : undefined;
        if (found !== undefined) return [start, found];
        start++;
      }
    }
    return undefined;
  }

  /** The first of the inputs on which the subject really fails, with its index. `known` spares running the oracle. */
  firstFailure(
    texts: readonly string[],
    known?: readonly Printed[],
    isWanted?: () => boolean,
  ): Promise<[number, Counterexample] | undefined> {
    return this.#first(texts, known, (sighting) => this.confirm(sighting), isWanted);
  }

  /** As `firstFailure`, but takes the lane's word for a failure of the subject. -1 if there is none. */
  async firstSuspect(texts: readonly string[]): Promise<number> {
    const found = await this.#first(texts, undefined, async (sighting): Promise<unknown> => {
      if (typeof sighting.expected !== "string") return this.confirm(sighting);
      return this.problem.validators.length === 0 || (await this.isValid(sighting.text)) || undefined;
    });
    return found?.[0] ?? -1;
  }
}
