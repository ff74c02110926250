import type { CheckedLane } from "./lanes/checked-lane.ts";
import type { Outcome } from "./lanes/lane.ts";

const MOST_CHARACTERS = 32_000_000;
/** About what an entry takes beside its texts. */
const ENTRY_CHARACTERS = 200;

/** Solutions of one hunt get the same inputs, so the oracle need not run on those again. */
export class SharedAnswers {
  readonly lane: CheckedLane;
  readonly #known = new Map<string, Outcome>();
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
    if (known.every((outcome) => outcome !== undefined)) return known;
    const outcomes = await this.lane.run(texts, signal);
    for (const [at, outcome] of outcomes.entries()) {
      if (
        outcome.kind !== "output" ||
        fallbackReason !== this.lane.fallbackReason ||
        this.#known.has(texts[at])
      )
        continue;
      this.#characters += texts[at].length + outcome.output.length + ENTRY_CHARACTERS;
      if (this.#characters <= MOST_CHARACTERS) this.#known.set(texts[at], outcome);
    }
    return outcomes;
  }
}
