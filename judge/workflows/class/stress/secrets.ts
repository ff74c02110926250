// Which inputs would give a secret case away.
import type { Content } from "../../../core/content.ts";
import { KIB } from "../../../core/units.ts";
import { isSample, type TestCase } from "../../../grade/test-case.ts";
import { hashBytes } from "../../../store/hash.ts";
import type { Store } from "../../../store/store.ts";

/** With the spaces around it, a number of three digits is this long. */
const TRACE_CHARACTERS = 5;
const PIECE = { characters: 24, count: 6, leastPairs: 8 };
/** A longer input is known by its bytes, since folding each would slow the hunt. */
const MOST_FOLDED = 4 * KIB;

const folded = (text: string): string => ` ${text.trim().split(/\s+/).join(" ")} `;

const keyOf = (text: string): string => (text.length > MOST_FOLDED ? hashBytes(text) : folded(text));

function runsOf(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, at) => text.slice(at, at + length));
}

/** Whether an input that was shrunk from a secret case still holds anything of it. */
export function keepsTraceOf(text: string, secret: string): boolean {
  if (text.length > MOST_FOLDED) return true;
  const whole = folded(secret);
  return runsOf(folded(text), TRACE_CHARACTERS).some((run) => whole.includes(run));
}

/** Gives some pieces from all over the text. One such as 1 1 1 1 is in many inputs by chance, and is left out. */
export function piecesOf(text: string): string[] {
  const { characters, count, leastPairs } = PIECE;
  if (text.length < characters) return [];
  const starts = Array.from({ length: count }, (_, at) =>
    Math.floor((at * (text.length - characters)) / (count - 1)),
  );
  return [...new Set(starts)]
    .map((start) => text.slice(start, start + characters))
    .filter((piece) => new Set(runsOf(piece, 2)).size >= leastPairs);
}

export class Secrets {
  readonly #store: Store;
  readonly #samples: ReadonlySet<string>;
  readonly #keys = new Set<string>();
  readonly #inputs: Content[] = [];
  readonly #isRevealed: boolean;

  constructor(store: Store, cases: readonly TestCase[], isRevealed: boolean) {
    this.#store = store;
    this.#isRevealed = isRevealed;
    this.#samples = new Set(cases.filter(isSample).map(({ input }) => this.#keyOf(input)));
    for (const { input } of cases) this.add(input);
  }

  #keyOf(input: Content): string {
    return input.size > 4 * MOST_FOLDED ? input.hash : keyOf(this.#store.text(input));
  }

  /** What is a sample too is no secret. */
  add(input: Content): void {
    const key = this.#keyOf(input);
    if (this.#isRevealed || this.#samples.has(key)) return;
    this.#keys.add(key);
    this.#inputs.push(input);
  }

  /** Whether it is a secret case, however that is spaced. */
  has(text: string): boolean {
    return this.#keys.size > 0 && this.#keys.has(keyOf(text));
  }

  holds(input: Content): boolean {
    return this.#keys.has(this.#keyOf(input));
  }

  /** Gives the hashes of those that are a secret case, or are largely made of one, however they came about. */
  recognisedAmong(inputs: readonly Content[]): Set<string> {
    const keyed = inputs.map((input) => ({ input, key: this.#keyOf(input) }));
    const found = new Set(keyed.filter(({ key }) => this.#keys.has(key)).map(({ input }) => input.hash));
    const long = new Map(
      keyed
        .filter(({ key }) => !this.#samples.has(key))
        .map(({ input }) => [input.hash, piecesOf(this.#store.text(input, 64 * KIB))] as const)
        .filter(([, pieces]) => pieces.length > 0),
    );
    for (const secret of long.size > 0 ? this.#inputs : []) {
      const bytes = this.#store.read(secret);
      for (const [hash, pieces] of long)
        if (3 * pieces.filter((piece) => bytes.includes(piece)).length >= pieces.length) found.add(hash);
    }
    return found;
  }
}
