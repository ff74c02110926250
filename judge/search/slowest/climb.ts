// Climbs on counted steps, as PerfFuzz does: an input is kept if no other takes some branch as often.
import { addNew } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import type { Coverage } from "../../coverage/coverage.ts";
import type { Budget } from "../budget.ts";
import type { Observer } from "../observer.ts";

/** What a climb needs to count the steps of an input. */
export interface Counting {
  readonly observer: Observer;
  readonly invalidAmong: (texts: readonly string[], signal: AbortSignal) => Promise<Set<string>>;
}

/** Stands for the steps of the whole run, among the sites. */
const TOTAL = -1;
const BATCH_INPUTS = 32;
const MOST_CRASHES = 3;

export class Climb<T extends { readonly text: string }> {
  /** This input was too slow to count. The climb is then over. */
  hung: T | undefined;
  /** It holds the first few inputs on which the program crashed. */
  readonly crashed: T[] = [];
  readonly #counting: Counting;
  readonly #onTried: (count: number) => void;
  readonly #records = new Map<number, { count: number; steps: number; input: T }>();
  readonly #seen = new Set<string>();

  constructor(counting: Counting, onTried: (count: number) => void) {
    this.#counting = counting;
    this.#onTried = onTried;
  }

  /** Gives the inputs that hold a record, the costliest first. */
  get best(): T[] {
    const records = [...this.#records.values()].toSorted((a, b) => b.steps - a.steps);
    return [...new Set([...(this.hung ? [this.hung] : []), ...records.map(({ input }) => input)])];
  }

  #note(input: T, { steps, branches }: Coverage): void {
    for (const { site, count } of [{ site: TOTAL, count: steps }, ...branches]) {
      const record = this.#records.get(site);
      if (!record || (count - record.count || steps - record.steps) > 0)
        this.#records.set(site, { count, steps, input });
    }
  }

  async try(inputs: readonly (T | undefined)[], budget: Budget, signal: AbortSignal): Promise<void> {
    if (this.hung) return;
    const { observer, invalidAmong } = this.#counting;
    const textsOf = (some: readonly T[]): string[] => some.map(({ text }) => text);
    const fresh = budget.take(
      inputs.filter((input): input is T => input !== undefined && addNew(this.#seen, input.text)),
    );
    const invalid = await invalidAmong(textsOf(fresh), signal);
    const left = fresh.filter(({ text }) => !invalid.has(text));
    while (left.length > 0) {
      for (const { outcome, coverage } of await observer.observeFirst(textsOf(left), signal)) {
        const input = left.shift()!;
        if (outcome.kind !== "unsupported") this.#onTried(1);
        if (coverage) this.#note(input, coverage);
        else if (outcome.kind === "crash" && this.crashed.length < MOST_CRASHES) this.crashed.push(input);
        else if (outcome.kind === "hang") return void (this.hung = input);
      }
    }
  }

  /** Tries about so many changes of the best, half of them of the very best. */
  async run(
    tries: number,
    change: (input: T) => T | undefined,
    random: Random,
    budget: Budget,
    signal: AbortSignal,
  ): Promise<void> {
    for (let done = 0; done < tries && !this.hung && this.#records.size > 0; done += BATCH_INPUTS) {
      signal.throwIfAborted();
      budget.throwIfSpent();
      const { best } = this;
      const parent = (): T => (random.chance(0.5) ? best[0] : random.pick(best));
      await this.try(
        Array.from({ length: BATCH_INPUTS }, () => change(parent())),
        budget,
        signal,
      );
    }
  }
}
