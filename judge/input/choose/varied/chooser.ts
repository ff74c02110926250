import { addNew, memoised } from "../../../core/collections.ts";
import type { Random } from "../../../core/random.ts";
import { clamp, max, min } from "../../model/integers.ts";
import type { Scalar } from "../../model/value.ts";
import { arrange, setKey } from "../patterns.ts";
import { anyMagnitude, NUMBER_KINDS, SCALES, type NumberSource, type Shared } from "./numbers.ts";
import { anyArrangement } from "./sequences.ts";
import { subAlphabet, tellingChar, wordLike, wordOfPieces } from "./words.ts";

/** The numbers, characters and words of a solution's source. */
export type Constants = readonly Scalar[];

/** A field of numbers. It is the same object wherever that field recurs. */
interface NumberField {
  readonly decimals: number;
}

const DISTINCT_ORDERS = ["random", "random", "random", "random", "ascending", "descending"] as const;
const MOST_REMEMBERED = 16;
const SIZE_KINDS = [
  "tiny",
  "tiny",
  "most",
  "most",
  "nearly most",
  "any",
  "any",
  "any",
  "magnitude",
  "scale",
  "earlier",
] as const;

function remember<T>(items: T[], item: T, random: Random): T {
  items[
    items.length < MOST_REMEMBERED ? items.length : random.int(MOST_REMEMBERED / 4, MOST_REMEMBERED - 1)
  ] = item;
  return item;
}

/** Reals that are whole, halves or tenths, a whole and any fraction or the least one, or counted in their last decimal. */
function realSource(source: NumberSource, decimals: number, random: Random): NumberSource {
  const one = 10n ** BigInt(decimals);
  const [grain, blur] = random.pick([
    [one, 0n],
    [one, 0n],
    [one / 2n, 0n],
    [one / 10n, 0n],
    [one, one - 1n],
    [one, one - 1n],
    [one, 1n],
    [1n, 0n],
    [1n, 0n],
  ]);
  return (low, high) =>
    high - low < grain
      ? source(low, high)
      : clamp(source(low / grain, high / grain) * grain + random.bigint(-blur, blur), low, high);
}

/** How the sizes and values of one candidate are picked. It is chosen at random, and remembers what it gave. */
export class Variety {
  readonly #random: Random;
  readonly #constants: Constants;
  readonly #shared: Shared & { earlier: bigint[] };
  readonly #numberKind: (typeof NUMBER_KINDS)[number];
  /** Words are like earlier ones, and so are sizes. */
  readonly #echoes: boolean;
  readonly #sizes: bigint[] = [];
  readonly #words: string[] = [];
  readonly #sources = new Map<NumberField, NumberSource>();
  #wordKind: string | undefined;

  constructor(random: Random, constants: Constants) {
    this.#random = random;
    this.#constants = constants;
    this.#numberKind = random.pick(NUMBER_KINDS);
    this.#echoes = random.chance(0.25);
    this.#shared = {
      random,
      constants: constants.filter((constant) => typeof constant === "bigint"),
      scale: random.pick(SCALES),
      earlier: [],
      pool: [],
      poolSize: random.pick([1, 2, 2, 3, 4]),
    };
  }

  /** What marks the values that it gave, in words fit for a file's name. */
  get why(): string {
    return this.#wordKind ?? (this.#sources.size > 0 ? this.#numberKind[0] : "varied");
  }

  /** Undefined for a size whose kind changes from round to round. */
  readonly #sizeKindOf = memoised((_size: unknown) =>
    this.#random.chance(0.6) ? this.#random.pick(SIZE_KINDS) : undefined,
  );

  size(key: unknown, low: bigint, high: bigint): bigint {
    const random = this.#random;
    const kind =
      this.#echoes && this.#sizes.length > 0 && random.chance(0.6)
        ? "earlier"
        : (this.#sizeKindOf(key) ?? random.pick(SIZE_KINDS));
    const size = clamp(this.#sizeOfKind(kind, low, max(low, high)), low, high);
    remember(this.#shared.earlier, size, random);
    return remember(this.#sizes, size, random);
  }

  #sizeOfKind(kind: (typeof SIZE_KINDS)[number], low: bigint, high: bigint): bigint {
    const random = this.#random;
    if (kind === "tiny") return low + random.bigint(0n, 2n);
    if (kind === "most") return high;
    if (kind === "nearly most") return high - 1n;
    if (kind === "magnitude") return anyMagnitude(low, high, random);
    if (kind === "scale") return random.bigint(low, clamp(this.#shared.scale, low, high));
    const like =
      this.#sizes.length > 0 ? this.#sizes : this.#shared.constants.filter((value) => value <= high);
    if (kind === "earlier" && like.length > 0) return random.pick(like) + random.pick([-1n, 0n, 0n, 0n, 1n]);
    return random.bigint(low, high);
  }

  number(field: NumberField, low: bigint, high: bigint): bigint {
    if (low >= high) return low;
    let source = this.#sources.get(field);
    if (!source) {
      source = this.#numberKind[1](this.#shared);
      if (field.decimals > 0) source = realSource(source, field.decimals, this.#random);
      this.#sources.set(field, source);
    }
    // Such a field names a kind of query, more often than not, and one scale would always pick the same.
    const value =
      high - low < 3n && this.#random.chance(0.3) ? this.#random.bigint(low, high) : source(low, high);
    if (field.decimals === 0) remember(this.#shared.earlier, value, this.#random);
    return value;
  }

  /** A number that was given already moves aside, ever further. There must be `count` besides `excluded`. */
  distinctNumbers(field: NumberField, count: number, low: bigint, high: bigint, excluded?: bigint): bigint[] {
    const seen = new Set(excluded === undefined ? [] : [setKey(excluded)]);
    const values: bigint[] = [];
    for (let reach = 1n; values.length < count; reach = reach / 2n + 1n) {
      const wanted = this.number(field, low, high);
      let value = wanted;
      for (; !addNew(seen, setKey(value)); reach = min(reach + reach / 2n + 1n, high - low))
        value = this.#random.bigint(max(low, wanted - reach), min(high, wanted + reach));
      values.push(value);
    }
    return this.#random.shuffle(values);
  }

  /** Puts the distinct elements of a list in some order. */
  ordered<T extends Scalar>(_field: unknown, values: T[]): T[] {
    return arrange(values, this.#random.pick(DISTINCT_ORDERS));
  }

  /** The elements of a list, of which there is at least one. */
  elements<T extends Scalar>(count: number, draw: () => T): T[] {
    return anyArrangement(this.#random, 0.3)[1](count, this.#random, draw, draw);
  }

  readonly #favouritesOf = memoised((_choices: unknown): number[] =>
    Array.from({ length: this.#random.pick([0, 0, 0, 1, 2, 5]) }, () => this.#random.fraction()),
  );

  /** An index into the choices: any of them, always the same, or mostly a few. */
  choice(choices: readonly unknown[]): number {
    const favourites = this.#favouritesOf(choices);
    return Math.floor(
      choices.length * (favourites.length > 0 ? this.#random.pick(favourites) : this.#random.fraction()),
    );
  }

  readonly #alphabetOf = memoised((chars: string) => subAlphabet(chars, this.#constants, this.#random));

  /** Any character may come, even one that the words so far lack. */
  #oddChar(chars: string): string {
    return tellingChar(chars, this.#constants, this.#random);
  }

  word(chars: string, length: number): string {
    if (length <= 0) return "";
    const [kind, word] = this.#wordOfAnyKind(chars, length);
    if (!this.#wordKind || kind === "similar-words") this.#wordKind = kind;
    return remember(this.#words, word, this.#random);
  }

  #wordOfAnyKind(chars: string, length: number): [why: string, word: string] {
    const random = this.#random;
    const alphabet = this.#alphabetOf(chars);
    const draw = (): string => random.pick(alphabet);
    const fits = (word: Scalar): word is string =>
      typeof word === "string" && word !== "" && word.split("").every((char) => chars.includes(char));
    if (this.#words.length > 0 && random.chance(this.#echoes ? 0.85 : 0.1)) {
      const word = wordLike(random.pick(this.#words), length, random, draw);
      if (word.length === length && fits(word)) return ["similar-words", word];
    }
    const pieces = random.chance(0.2) ? this.#constants.filter(fits) : [];
    if (pieces.length > 0) return ["constant-words", wordOfPieces(pieces, length, random, draw)];
    const [why, arrangement] = anyArrangement(random, 0.55);
    const word = arrangement(length, random, draw, () => this.#oddChar(chars)).join("");
    return [why ?? (alphabet === chars ? "random-characters" : "few-characters"), word];
  }

  /** A grid as one long word, as rows or columns that are words, or as a plain one with a rectangle in it. */
  rows(chars: string, height: number, width: number): string[] {
    const random = this.#random;
    const each = (row: (index: number) => string): string[] =>
      Array.from({ length: height }, (_, index) => row(index));
    if (height * width === 0) return each(() => "");
    const kind = random.int(0, 9);
    if (kind < 4) {
      const cells = this.word(chars, height * width);
      return each((row) => cells.slice(row * width, (row + 1) * width));
    }
    if (kind < 7) {
      const row = (): string => (kind === 4 ? this.#oddChar(chars).repeat(width) : this.word(chars, width));
      return anyArrangement(random, 0.6)[1](height, random, row, () => this.word(chars, width));
    }
    if (kind < 9) {
      const columns = this.elements(width, () => this.word(chars, height));
      return each((row) => columns.map((column) => column[row]).join(""));
    }
    const [plain, other] = [this.#oddChar(chars), this.#oddChar(chars)];
    const [top, left] = [random.int(0, height - 1), random.int(0, width - 1)];
    const [bottom, right] = [random.int(top, height - 1), random.int(left, width - 1)];
    const crossed = plain
      .repeat(left)
      .padEnd(right + 1, other)
      .padEnd(width, plain);
    return each((row) => (row >= top && row <= bottom ? crossed : plain.repeat(width)));
  }
}
