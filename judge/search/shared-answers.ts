import type { Graded } from "../grade/check.ts";
import type { TestCase } from "../grade/test-case.ts";
import type { CheckedLane } from "./lanes/checked-lane.ts";
import type { Outcome } from "./lanes/lane.ts";

const MOST_CHARACTERS = 32_000_000;
/** About what an entry takes beside its texts. */
const ENTRY_CHARACTERS = 200;
const REAL = { most: 2000, mostBytes: 4096 };

interface Answered {
  readonly testCase: TestCase;
  readonly graded: Graded;
}

/** Solutions of one hunt get the same inputs, so the oracle need not run on those again. */
export class SharedAnswers {
  readonly lane: CheckedLane;
  readonly #known = new Map<string, Outcome>();
  readonly #real = new Map<string, Answered>();
  #characters = 0;
  #fallbackReason: string | undefined;

  constructor(lane: CheckedLane) {
    this.lane = lane;
  }

  /** It answers as a lane's `run` does. */
  async run(texts: readonly string[], signal: AbortSignal): Promise<Outcome[]> {
    const { fallbackReason } = this.lane;
    // A lane that has misled proves nothing.
    if (fallbackReason !== this.#fallbackReason) this.#known.clear();
    this.#fallbackReason = fallbackReason;
    const known = texts.map((text) => this.#known.get(text));
    const unknown = texts.filter((_, at) => known[at] === undefined);
    const fresh = await this.lane.run(unknown, signal);
    for (const [at, outcome] of fresh.entries()) {
      const text = unknown[at];
      if (outcome.kind !== "output" || fallbackReason !== this.lane.fallbackReason || this.#known.has(text))
        continue;
      this.#characters += text.length + outcome.output.length + ENTRY_CHARACTERS;
      if (this.#characters <= MOST_CHARACTERS) this.#known.set(text, outcome);
    }
    const outcomes: Outcome[] = [];
    for (const each of known) {
      const outcome = each ?? fresh.shift();
      if (outcome) outcomes.push(outcome);
      if (outcome?.kind !== "output") break;
    }
    return outcomes;
  }

  /** It does the same for a real run, which confirms one input for many solutions. */
  async real(testCase: TestCase, run: () => Promise<Answered>): Promise<Answered> {
    const { input, rules } = testCase;
    const known = this.#real.get(input.hash);
    if (known?.testCase.rules === rules) return known;
    const answered = await run();
    if (input.size + answered.graded.run.stdout.size <= REAL.mostBytes && this.#real.size < REAL.most)
      this.#real.set(input.hash, answered);
    return answered;
  }
}
