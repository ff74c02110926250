// The inputs of a class's hunt. Everyone gets the same batches, which are drawn once.
import { sumOf } from "../../../core/collections.ts";
import { untilAborted } from "../../../core/deadline.ts";
import { Random } from "../../../core/random.ts";
import type { Problem } from "../../../problem/problem.ts";
import type { Program } from "../../../program/program.ts";
import { constantsOf } from "../../../search/explore/constants.ts";
import { batchDrawer, type Batch, type InputSource } from "../../../search/input-source.ts";
import type { TrialCost } from "../../../search/lanes/lane.ts";

const MOST_CHARACTERS = 16_000_000;
/** About what a text takes beside its characters. */
const TEXT_CHARACTERS = 100;
/** One batch in `period` is drawn for one program, with the numbers and words of its source. */
const OWN = { period: 6, caps: [3, 6, 2, 20], inputs: { call: 256, fork: 48, process: 3 }, stream: 1 << 25 };

export class SharedInputs implements InputSource {
  readonly isGenerated: boolean;
  readonly lanes: InputSource["lanes"];
  readonly #source: InputSource;
  readonly #signal: AbortSignal;
  readonly #batches = new Map<string, Promise<Batch>>();
  #characters = 0;

  /** A batch outlives the turn that asked for it, so only this signal cancels its making. */
  constructor(source: InputSource, signal: AbortSignal) {
    this.isGenerated = source.isGenerated;
    this.lanes = source.lanes;
    this.#source = source;
    this.#signal = signal;
  }

  /** It forgets all batches if no more would be kept, and says whether it did. */
  makeRoom(): boolean {
    if (this.#characters <= MOST_CHARACTERS) return false;
    this.#batches.clear();
    this.#characters = 0;
    return true;
  }

  async #draw(key: string, index: number, cost: TrialCost): Promise<Batch> {
    const batch = await this.#source.batch(index, cost, this.#signal);
    if (this.#characters > MOST_CHARACTERS) this.#batches.delete(key);
    else this.#characters += sumOf(batch.texts, (text) => text.length + TEXT_CHARACTERS);
    return batch;
  }

  batch(index: number, cost: TrialCost, signal: AbortSignal): Promise<Batch> {
    const key = `${index} ${cost}`;
    const batch = this.#batches.get(key) ?? this.#draw(key, index, cost);
    this.#batches.set(key, batch);
    return untilAborted(batch, signal);
  }
}

/** A program may go wrong only on a number that it names itself. */
export function withOwnInputs(
  shared: InputSource,
  problem: Problem,
  program: Program,
  seed: number,
): InputSource {
  if (!problem.input) return shared;
  const draw = batchDrawer(problem, problem.input, constantsOf(program));
  return {
    isGenerated: false,
    lanes: [],
    async batch(index, cost, signal) {
      const turn = Math.floor(index / OWN.period);
      if (index % OWN.period !== OWN.period - 1) return shared.batch(index - turn, cost, signal);
      const random = new Random(seed, OWN.stream + turn);
      return { texts: draw(OWN.caps[turn % OWN.caps.length], OWN.inputs[cost], random) };
    },
  };
}
