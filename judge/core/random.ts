import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

// The finaliser of MurmurHash3: seeds that differ in one bit must start unrelated streams.
function scramble(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

/** Seeded numbers that are the same on every machine: nothing here goes through floating-point library code. */
export class Random {
  readonly #generator: RandomGenerator;

  /** `stream` picks one of many unrelated sequences for a seed. */
  constructor(seed: number, stream = 0) {
    const low = scramble(seed | 0);
    const high = scramble(Math.floor(seed / 2 ** 32) + scramble(stream + 0x9e3779b9));
    const state = [low + high, low ^ 0x7f4a7c15, high + 1, low - high + 0x6a09e667];
    this.#generator = xoroshiro128plusFromState(state.map(scramble));
  }

  /** Gives an integer from `low` to `high`, both included. */
  int(low: number, high: number): number {
    if (!(low <= high)) throw new RangeError(`There is no integer from ${low} to ${high}.`);
    return uniformInt(this.#generator, low, high);
  }

  bigint(low: bigint, high: bigint): bigint {
    const span = high - low;
    return span < 0xffff_ffffn
      ? low + BigInt(this.int(0, Number(span)))
      : uniformBigInt(this.#generator, low, high);
  }

  /** Gives a number from 0 up to, but not including, 1. */
  fraction(): number {
    return ((this.#generator.next() >>> 6) * 2 ** 27 + (this.#generator.next() >>> 5)) / 2 ** 53;
  }

  chance(probability: number): boolean {
    return this.#generator.next() >>> 0 < probability * 2 ** 32;
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.int(0, choices.length - 1)];
  }

  /** Shuffles the items in place. */
  shuffle<T>(items: T[]): T[] {
    for (let index = items.length - 1; index > 0; index--) {
      const other = this.int(0, index);
      const item = items[index];
      items[index] = items[other];
      items[other] = item;
    }
    return items;
  }
}
