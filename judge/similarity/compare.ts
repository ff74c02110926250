// This finds who has each fingerprint, so that a program is compared with all others in one pass.
import { groupBy, sumOf } from "../core/collections.ts";
import { commonPart, isCommon, isOwn, rarityOf, shareOf, weightOf, type Weights } from "./weights.ts";

/** A fingerprint and the number of its program make one key, and the sorted keys are the index. */
const PROGRAMS = 2 ** 20;

/** Programs of so many tokens are not the same by chance. */
const LONG = 100;

/** Any number of long programs that are the same count as two, so that they cannot become the norm. */
function votesOf(programs: readonly Uint32Array[], tokensAPrint: number): number[] {
  const votes = programs.map(({ length }) => Math.sign(length));
  const keyOf = (at: number): string =>
    `${programs[at].length} ${programs[at].reduce((total, print) => total + print, 0)}`;
  for (const same of groupBy([...programs.keys()], keyOf).values())
    for (const at of same)
      if (programs[at].length * tokensAPrint >= LONG) votes[at] = Math.min(1, 2 / same.length);
  return votes;
}

/** All of these are in tokens. */
export interface Size extends Weights {
  /** This is what not nearly all have. */
  own: number;
  /** This is the same, but what more than a ring have counts for less. */
  rare: number;
}

export class Comparison {
  readonly sizes: readonly Size[];
  readonly #keys: Float64Array;
  /** These go with the keys: the program, where the fingerprint's holders end, and their votes. */
  readonly #holders: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #held: Uint32Array;
  /** These are the places of each program's keys. */
  readonly #places: readonly Uint32Array[];
  readonly #all: number;
  readonly #tokensAPrint: number;

  constructor(programs: readonly Uint32Array[], tokensAPrint: number) {
    const count = sumOf(programs, ({ length }) => length);
    const keys = (this.#keys = new Float64Array(count));
    let filled = 0;
    for (const [at, prints] of programs.entries())
      for (const print of prints) keys[filled++] = print * PROGRAMS + at;
    [this.#holders, this.#ends, this.#held] = [0, 1, 2].map(() => new Uint32Array(count));
    for (const at of keys.sort().keys()) this.#holders[at] = keys[at] % PROGRAMS;
    this.#places = programs.map(({ length }) => new Uint32Array(length));
    this.sizes = programs.map(() => ({ common: 0, uncommon: 0, own: 0, rare: 0 }));
    const votes = votesOf(programs, tokensAPrint);
    this.#all = Math.round(sumOf(votes, Number));
    this.#tokensAPrint = tokensAPrint;
    this.#weigh(votes);
  }

  #weigh(votes: readonly number[]): void {
    const [keys, holders, all, unit] = [this.#keys, this.#holders, this.#all, this.#tokensAPrint];
    const filled = votes.map(() => 0);
    for (let [start, end] = [0, 0]; start < keys.length; start = end) {
      let held = 0;
      while (keys[end] - holders[end] === keys[start] - holders[start]) held += votes[holders[end++]];
      held = Math.round(held);
      for (let at = start; at < end; at++) {
        const size = this.sizes[holders[at]];
        this.#held[at] = held;
        this.#ends[at] = end;
        this.#places[holders[at]][filled[holders[at]]++] = at;
        size[isCommon(held, all) ? "common" : "uncommon"] += unit * weightOf(held, all);
        if (!isOwn(held, all)) continue;
        size.own += unit;
        size.rare += unit * rarityOf(end - start);
      }
    }
  }

  /** Gives the share of this program with each later one, at that one's place. */
  sharesAfter(program: number): Float64Array {
    const [holders, sizes, all] = [this.#holders, this.sizes, this.#all];
    const [common, uncommon] = [new Float64Array(sizes.length), new Float64Array(sizes.length)];
    for (const place of this.#places[program]) {
      const [held, end] = [this.#held[place], this.#ends[place]];
      const [sums, weight] = [
        isCommon(held, all) ? common : uncommon,
        this.#tokensAPrint * weightOf(held, all),
      ];
      for (let at = place + 1; at < end; at++) sums[holders[at]] += weight;
    }
    return common.map((each, other) =>
      shareOf({ common: each, uncommon: uncommon[other] }, sizes[program], sizes[other]),
    );
  }

  /** Gives the weight that each fingerprint of `a` has, when that is compared with `b`. */
  weightsIn(a: number, b: number): Map<number, number> {
    const [all, part] = [this.#all, commonPart(this.sizes[a], this.sizes[b])];
    return new Map(
      Array.from(this.#places[a], (at) => [
        Math.floor(this.#keys[at] / PROGRAMS),
        weightOf(this.#held[at], all) * (isCommon(this.#held[at], all) ? part : 1),
      ]),
    );
  }
}
