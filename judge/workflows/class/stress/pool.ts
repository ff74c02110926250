// The inputs on which someone has failed. Each is worth trying on the others.
import { ascending } from "../../../core/collections.ts";
import type { Content } from "../../../core/content.ts";
import { KIB } from "../../../core/units.ts";
import type { Size } from "../../../input/model/edits.ts";
import { parseInput } from "../../../input/parse.ts";
import { isSmaller, sizeOf } from "../../../input/transform/shrink.ts";
import type { Problem } from "../../../problem/problem.ts";
import type { Store } from "../../../store/store.ts";

/** A failing input. Its text stays in the store. */
export interface Witness extends Size {
  readonly input: Content;
  readonly start: string;
}

export const SHORT_BYTES = 4 * KIB;
/** Each long one costs every student a long run. */
const MOST_LONG = 8;

/** It goes by size, as shrinking does. Ties go by the text, so that students with one mistake come to one input. */
export function bySize(a: Witness, b: Witness): number {
  return isSmaller(a, b) ? -1 : isSmaller(b, a) ? 1 : ascending(a.start, b.start);
}

export class Pool {
  /** These are tried on everyone. */
  readonly shared = new Set<Witness>();
  readonly #known = new Map<string, Witness>();
  readonly #store: Store;
  readonly #problem: Problem;
  #long = 0;

  constructor(store: Store, problem: Problem) {
    this.#store = store;
    this.#problem = problem;
  }

  /** One text always gives the same object. */
  witnessOf(text: string): Witness {
    const input = this.#store.putText(text);
    const { input: description } = this.#problem;
    const witness = this.#known.get(input.hash) ?? {
      ...(description
        ? sizeOf(parseInput(description, Buffer.from(text)))
        : { count: input.size, complexity: 0n }),
      input,
      start: this.#store.text(input, KIB),
    };
    this.#known.set(input.hash, witness);
    return witness;
  }

  share(witness: Witness): void {
    if (!this.shared.has(witness) && (witness.input.size <= SHORT_BYTES || this.#long++ < MOST_LONG))
      this.shared.add(witness);
  }
}
