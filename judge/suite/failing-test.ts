// In an input of several tests, no text says where one test's output ends. So the failing test is found by running
// the input's first tests alone. Whatever those runs leave in doubt gives no test, since a wrong one would mislead.
import { bufferSource, type Content } from "../core/content.ts";
import { JudgeError } from "../core/errors.ts";
import type { FailingTest } from "../core/results.ts";
import type { Graded } from "../grade/check.ts";
import { outputExcerpts, inputExcerpt } from "../grade/evidence.ts";
import { grade } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import { drawnCase, type TestCase } from "../grade/test-case.ts";
import type { Tests } from "../input/transform/tests.ts";
import type { Problem } from "../problem/problem.ts";
import { checksWithoutAnswer, withoutNeedOfAnswer } from "../problem/rules.ts";
import type { Program } from "../program/program.ts";
import { Solutions } from "../program/solutions.ts";
import { inlineContent } from "../store/content.ts";
import { compareOutputs } from "../verdict/compare.ts";
import { answerOrBlame, buildOracle, isTooSlow, type Oracle } from "./reference.ts";
import { validate } from "./validate.ts";

export interface FailedCase {
  readonly program: Program;
  readonly testCase: TestCase;
  readonly graded: Graded;
}

export interface FoundTest {
  readonly test: FailingTest;
  /** It is that test as an input of its own, with its answer if that is known. It is there only if it fails. */
  readonly alone?: { readonly input: Content; readonly answer?: Content };
}

interface Part {
  readonly testCase: TestCase;
  readonly graded: Graded;
}

/** A report waits for the search, so that ends once its runs have taken this much CPU time. */
const MOST_CPU_MS = 6000;

/** A crash that takes several tests must come back so often, since it may be down to chance. */
const REPEATS = 3;
const NOTHING = inlineContent("");

class InDoubt extends Error {}

/** Gives the least count for which it holds, given that it holds for `most`. The one before was seen not to hold. */
export async function leastCount(
  most: number,
  guess: number,
  holds: (count: number) => Promise<boolean>,
): Promise<number> {
  let [low, high] = [0, most];
  const likely = [guess, guess - 1];
  while (high - low > 1) {
    const count = likely.find((each) => each > low && each < high) ?? (low + high) >> 1;
    if (await holds(count)) high = count;
    else low = count;
  }
  return high;
}

class TestSearch {
  readonly #services: Services;
  readonly #problem: Problem;
  readonly #tests: Tests;
  readonly #whole: FailedCase;
  readonly #oracle: Oracle | undefined;
  readonly #parts = new Map<string, Part>();
  #cpuMs = 0;

  constructor(
    services: Services,
    problem: Problem,
    tests: Tests,
    whole: FailedCase,
    oracle: Oracle | undefined,
  ) {
    this.#services = services;
    this.#problem = problem;
    this.#tests = tests;
    this.#whole = whole;
    this.#oracle = oracle;
    this.#parts.set(`0 ${tests.count}`, whole);
  }

  async #run(start: number, end: number): Promise<Part> {
    const services = this.#services;
    const known = this.#parts.get(`${start} ${end}`);
    if (known) return known;
    if (this.#cpuMs > MOST_CPU_MS) throw new InDoubt();
    const { rules } = this.#whole.testCase;
    const given = {
      ...drawnCase("", this.#oracle ? rules : withoutNeedOfAnswer(rules)),
      input: services.store.putText(this.#tests.slice(start, end)),
    };
    const valid = await validate(services, this.#problem, given);
    const answered = this.#oracle && (await answerOrBlame(services, this.#problem, this.#oracle, valid));
    const testCase = answered?.testCase ?? valid;
    const graded = await grade(services, this.#whole.program, testCase);
    this.#cpuMs += graded.run.cpuMs + (answered?.graded.run.cpuMs ?? 0);
    if (isTooSlow(graded) || graded.verdict === "JE") throw new InDoubt();
    this.#parts.set(`${start} ${end}`, { testCase, graded });
    return { testCase, graded };
  }

  #linesOf(content: Content | undefined): string[] {
    const text = content ? this.#services.store.text(content).trimEnd() : "";
    return text === "" ? [] : text.split("\n").map((line) => line.trimEnd());
  }

  /** Gives what the last of so many tests adds to the output or the answer, if both runs agree with the whole's. */
  async #addedBy(
    count: number,
    pick: (part: Part) => Content | undefined,
  ): Promise<[start: number, lines: string[]] | undefined> {
    const all = this.#linesOf(pick(this.#whole));
    const contents = [
      count === 1 ? NOTHING : pick(await this.#run(0, count - 1)),
      pick(await this.#run(0, count)),
    ];
    if (contents.includes(undefined)) return undefined;
    const [before, after] = contents.map((content) => this.#linesOf(content));
    const agree = [before, after].every((lines) => lines.every((line, at) => line === all[at]));
    return agree && before.length <= after.length ? [before.length, after.slice(before.length)] : undefined;
  }

  /** It holds where every test prints as many lines. */
  #guess(): number {
    const { testCase, graded } = this.#whole;
    const line = graded.difference?.expected.line ?? this.#linesOf(graded.run.stdout).length + 1;
    return Math.ceil((line * this.#tests.count) / Math.max(1, this.#linesOf(testCase.answer).length));
  }

  #differenceOf(expected: readonly string[], actual: readonly string[]): Graded["difference"] {
    const { checker } = this.#whole.testCase.rules;
    const [a, b] = [expected, actual].map((lines) => bufferSource(Buffer.from(textOf(lines))));
    return checker?.kind === "comparison" && checker.mode !== "lenient"
      ? compareOutputs(a, b, checker)
      : undefined;
  }

  /** The grader can rule on any part, so the test is the one with which the input first gets the whole's verdict. */
  async #byVerdict(): Promise<[count: number, expected?: string[], actual?: string[]]> {
    const { testCase, graded } = this.#whole;
    const count = await leastCount(
      this.#tests.count,
      this.#guess(),
      async (some) => (await this.#run(0, some)).graded.verdict === graded.verdict,
    );
    if (graded.verdict === "RE" || testCase.rules.kind !== "batch" || testCase.rules.passes > 1)
      return [count];
    const actual = await this.#addedBy(count, (part) => part.graded.output);
    const expected = this.#oracle && (await this.#addedBy(count, (part) => part.testCase.answer));
    // The solution goes by chance, or by what follows; or these rounds are no tests.
    if (!actual || (this.#oracle && !expected && testCase.rules.checker.kind === "comparison"))
      throw new InDoubt();
    return [count, expected?.[1], actual[1]];
  }

  /**
   * Only the whole has an answer, so the test is the one that printed the first wrong line. An earlier one may have
   * printed too little or too much, unless the lines are seen to keep in step with the answer's.
   */
  async #byLine(): Promise<[count: number, expected: string[], actual: string[]]> {
    const { testCase, graded } = this.#whole;
    const [answer, output] = [testCase.answer, graded.output].map((content) => this.#linesOf(content));
    const line = graded.difference?.actual.line;
    if (line === undefined || line !== graded.difference?.expected.line || answer.length !== output.length)
      throw new InDoubt();
    const count = await leastCount(
      this.#tests.count,
      this.#guess(),
      async (some) => this.#linesOf((await this.#run(0, some)).graded.output).length >= line,
    );
    const [start = 0, actual] = (await this.#addedBy(count, (part) => part.graded.output)) ?? [];
    if (!actual) throw new InDoubt();
    const end = start + actual.length;
    const isEven =
      start === (count - 1) * actual.length && output.length === this.#tests.count * actual.length;
    if (!isEven && this.#differenceOf(answer.slice(end), output.slice(end))) throw new InDoubt();
    return [count, answer.slice(start, end), actual];
  }

  async #refuseChance(count: number): Promise<void> {
    const parts = await Promise.all([count - 1, count].map((some) => this.#run(0, some)));
    for (let round = 0; round < REPEATS; round++) {
      for (const { testCase, graded } of parts) {
        const again = await grade(this.#services, this.#whole.program, testCase, { cache: "bypass" });
        if ((again.verdict === "RE") !== (graded.verdict === "RE")) throw new InDoubt();
      }
    }
  }

  async find(): Promise<FoundTest> {
    const { store } = this.#services;
    const { program, testCase, graded } = this.#whole;
    const isByLine =
      graded.verdict === "WA" &&
      !this.#oracle &&
      testCase.answer !== undefined &&
      !checksWithoutAnswer(testCase.rules);
    const [count, expected, actual] = await (isByLine ? this.#byLine() : this.#byVerdict());
    const { text, line } = this.#tests.textOf(count - 1);
    const answer = expected && store.putText(textOf(expected));
    const lone = await this.#run(count - 1, count).catch(asNothing);
    const ruling =
      lone && isByLine
        ? await grade(this.#services, program, { ...lone.testCase, rules: testCase.rules, answer })
        : lone?.graded;
    const failsAlone = ruling && ruling.verdict === graded.verdict;
    if (graded.verdict === "RE" && !failsAlone) await this.#refuseChance(count);
    const outputs =
      actual &&
      outputExcerpts(
        store,
        answer,
        store.putText(textOf(actual)),
        expected && this.#differenceOf(expected, actual),
      );
    const input = inputExcerpt(store, store.putText(text));
    // An output that numbers its tests differs from its part of the answer for that reason alone.
    const isSameAlone = !isByLine || this.#linesOf(lone?.graded.output).join("\n") === actual?.join("\n");
    const isKnown = isSameAlone || !failsAlone;
    return {
      test: {
        number: count,
        count: this.#tests.count,
        line,
        input,
        ...outputs,
        failsAlone: isKnown ? failsAlone : undefined,
      },
      alone:
        lone && failsAlone && isKnown
          ? { input: lone.testCase.input, answer: lone.testCase.answer ?? answer }
          : undefined,
    };
  }
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** A part may be invalid, and the oracle may fail on it. */
function asNothing(error: unknown): undefined {
  if (error instanceof InDoubt || error instanceof JudgeError) return undefined;
  throw error;
}

/** A broken limit is the sum of all the tests, so only a wrong answer or a crash has one of its own. */
export async function findFailingTest(
  services: Services,
  problem: Problem,
  failed: FailedCase,
  oracle: Oracle | undefined,
): Promise<FoundTest | undefined> {
  const { program, testCase, graded } = failed;
  const { input } = problem;
  if (!input || problem.signature || (graded.verdict !== "WA" && graded.verdict !== "RE")) return undefined;
  const { testsIn } = await import("../input/transform/tests.ts");
  const tests = testsIn(input, () => services.store.read(testCase.input));
  const isOfUse =
    graded.verdict === "WA" &&
    oracle?.program !== program &&
    !checksWithoutAnswer(testCase.rules) &&
    !testCase.rules.unanswered;
  if (!tests) return undefined;
  const search = new TestSearch(services, problem, tests, failed, isOfUse ? oracle : undefined);
  const found = await search.find().catch(asNothing);
  services.signal.throwIfAborted();
  return found;
}

/** Does the same with the problem's reference. */
export async function failingTestOf(
  services: Services,
  problem: Problem,
  failed: FailedCase,
): Promise<FailingTest | undefined> {
  if (!problem.input) return undefined;
  const { reference } = new Solutions(services.workspace, problem, services.languages);
  const oracle = reference && (await buildOracle(services, problem, reference).catch(asNothing));
  return (await findFailingTest(services, problem, failed, oracle))?.test;
}
