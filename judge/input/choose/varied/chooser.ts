import { addNew, memoised } from "../../../core/collections.ts";
import type { Random } from "../../../core/random.ts";
import type { NumberField } from "../../model/chooser.ts";
import { clamp, max, min } from "../../model/integers.ts";
import type { Pattern } from "../../model/shapes.ts";
import { setKey, type Constants, type Scalar } from "../../model/value.ts";
import { arrange, distinctDraws } from "../patterns.ts";
import { rowsDrawer } from "../shaped-values.ts";
import { ShapedChooser } from "../shaped.ts";
import type { Style } from "../style.ts";
import { anyMagnitude, NUMBER_KINDS, realSource, SCALES, type NumberSource, type Shared } from "./numbers.ts";
import { anyArrangement } from "./sequences.ts";
import { subAlphabet, tellingChar, wordLike, wordOfPieces } from "./words.ts";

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

/** A variety is what all the values of one input have in common. It fills up, so it serves only that input. */
export interface Variety {
  readonly constants: Constants;
  readonly numberKind: (typeof NUMBER_KINDS)[number];
  /** Words are like earlier ones, and so are sizes. */
  readonly echoes: boolean;
  readonly shared: Shared & { earlier: bigint[] };
}

export function anyVariety(random: Random, constants: Constants): Variety {
  return {
    constants,
    numberKind: random.pick(NUMBER_KINDS),
    echoes: random.chance(0.25),
    shared: {
      random,
      constants: constants.filter((constant) => typeof constant === "bigint"),
      scale: random.pick(SCALES),
      earlier: [],
      pool: [],
      poolSize: random.pick([1, 2, 2, 3, 4]),
    },
  };
}

/** A variety picks the values, and the sizes that may be any. It remembers them, so that later ones can meet them. */
export class VariedChooser extends ShapedChooser {
  override readonly packsRounds = false;
  readonly #variety: Variety;
  readonly #sizes: bigint[] = [];
  readonly #words: string[] = [];
  readonly #sources = new Map<NumberField, NumberSource>();
  #wordKind: string | undefined;

  constructor(style: Style, random: Random, variety: Variety) {
    super(style, random);
    this.#variety = variety;
  }

  /** It says what marks the values so far, in words fit for a file's name. */
  get why(): string {
    return this.#wordKind ?? (this.#sources.size > 0 ? this.#variety.numberKind[0] : "varied");
  }

  /** A size that gets none changes its kind from round to round. */
  readonly #sizeKindOf = memoised((_size: unknown) =>
    this.random.chance(0.6) ? this.random.pick(SIZE_KINDS) : undefined,
  );

  protected override anySize(key: unknown, low: bigint, high: bigint): bigint {
    const { random } = this;
    const kind =
      this.#variety.echoes && this.#sizes.length > 0 && random.chance(0.6)
        ? "earlier"
        : (this.#sizeKindOf(key) ?? random.pick(SIZE_KINDS));
    const size = clamp(this.#sizeOfKind(kind, low, max(low, high)), low, high);
    remember(this.#variety.shared.earlier, size, random);
    return remember(this.#sizes, size, random);
  }

  #sizeOfKind(kind: (typeof SIZE_KINDS)[number], low: bigint, high: bigint): bigint {
    const { random } = this;
    if (kind === "tiny") return low + random.bigint(0n, 2n);
    if (kind === "most") return high;
    if (kind === "nearly most") return high - 1n;
    if (kind === "magnitude") return anyMagnitude(low, high, random);
    if (kind === "scale") return random.bigint(low, clamp(this.#variety.shared.scale, low, high));
    const like =
      this.#sizes.length > 0 ? this.#sizes : this.#variety.shared.constants.filter((value) => value <= high);
    if (kind === "earlier" && like.length > 0) return random.pick(like) + random.pick([-1n, 0n, 0n, 0n, 1n]);
    return random.bigint(low, high);
  }

  override number(field: NumberField, low: bigint, high: bigint): bigint {
    if (low >= high) return low;
    let source = this.#sources.get(field);
    if (!source) {
      source = this.#variety.numberKind[1](this.#variety.shared);
      if (field.decimals > 0) source = realSource(source, field.decimals, this.random);
      this.#sources.set(field, source);
    }
    // Such a field names a kind of query, more often than not, and one scale would always pick the same.
    const value =
      high - low < 3n && this.random.chance(0.3) ? this.random.bigint(low, high) : source(low, high);
    if (field.decimals === 0) remember(this.#variety.shared.earlier, value, this.random);
    return value;
  }

  override distinctNumbers(
    field: NumberField,
    count: number,
    low: bigint,
    high: bigint,
    excluded?: bigint,
  ): bigint[] {
    // Where most of the range is needed, there is little to vary.
    return excluded === undefined && high - low < 2 * count
      ? super.distinctNumbers(field, count, low, high)
      : this.sparseNumbers(field, count, low, high, excluded);
  }

  /** A number that was given already moves aside, ever further. */
  protected sparseNumbers(
    field: NumberField,
    count: number,
    low: bigint,
    high: bigint,
    excluded?: bigint,
  ): bigint[] {
    const seen = new Set(excluded === undefined ? [] : [setKey(excluded)]);
    const values: bigint[] = [];
    for (let reach = 1n; values.length < count; reach = reach / 2n + 1n) {
      const wanted = this.number(field, low, high);
      let value = wanted;
      for (; !addNew(seen, setKey(value)); reach = min(reach + reach / 2n + 1n, high - low))
        value = this.random.bigint(max(low, wanted - reach), min(high, wanted + reach));
      values.push(value);
    }
    return this.random.shuffle(values);
  }

  override distinctChoices(words: readonly string[], count: number): string[] {
    return this.random.shuffle([...new Set(words)]).slice(0, count);
  }

  override distinctWords(count: number, draw: () => string, drawPlain: (extra: number) => string): string[] {
    let tries = 0;
    // A variety may have few words to give. Then plain ones follow, ever longer.
    return distinctDraws(count, () => (tries++ < 2 * count ? draw() : drawPlain(Math.floor(tries / count))));
  }

  override ordered<T extends Scalar>(field: unknown, values: T[], areDistinct: boolean): T[] {
    // `elements` has arranged the others already.
    return areDistinct && values.length > 0
      ? this.orderedDistinct(field, values)
      : super.ordered(field, values, areDistinct);
  }

  protected orderedDistinct<T extends Scalar>(_field: unknown, values: T[]): T[] {
    return arrange(values, this.random.pick(DISTINCT_ORDERS));
  }

  override elements<T extends Scalar>(count: number, draw: (pattern: Pattern) => T): T[] {
    const drawOne = (): T => draw("random");
    return anyArrangement(this.random, 0.3)[1](count, this.random, drawOne, drawOne);
  }

  override numbers(count: number, _low: bigint, _high: bigint, draw: (pattern: Pattern) => bigint): bigint[] {
    return this.elements(count, draw);
  }

  override total(drawn: bigint, low: bigint, high: bigint): bigint {
    return this.anyTotal(drawn, low, high);
  }

  override spreadsEvenly(): boolean {
    return !this.random.chance(0.3);
  }

  override member(count: number): number {
    // Queries then often name the same one or two.
    return this.random.chance(0.3) ? this.random.int(0, 1) % count : super.member(count);
  }

  readonly #favouritesOf = memoised((_choices: unknown): number[] =>
    Array.from({ length: this.random.pick([0, 0, 0, 1, 2, 5]) }, () => this.random.fraction()),
  );

  /** It takes any of the choices, always the same, or mostly a few. */
  override choice(choices: readonly unknown[], count = choices.length): number {
    const favourites = this.#favouritesOf(choices);
    const share = favourites.length > 0 ? this.random.pick(favourites) : this.random.fraction();
    return Math.floor(choices.length * share) % count;
  }

  readonly #alphabetOf = memoised((chars: string) =>
    subAlphabet(chars, this.#variety.constants, this.random),
  );

  /** Any character may come, even one that the words so far lack. */
  #oddChar(chars: string): string {
    return tellingChar(chars, this.#variety.constants, this.random);
  }

  override word(chars: string, length: number): string {
    if (length <= 0) return "";
    const [kind, word] = this.#wordOfAnyKind(chars, length);
    if (!this.#wordKind || kind === "similar-words") this.#wordKind = kind;
    return remember(this.#words, word, this.random);
  }

  #wordOfAnyKind(chars: string, length: number): [why: string, word: string] {
    const { random } = this;
    const alphabet = this.#alphabetOf(chars);
    const draw = (): string => random.pick(alphabet);
    const fits = (word: Scalar): word is string =>
      typeof word === "string" && word !== "" && word.split("").every((char) => chars.includes(char));
    if (this.#words.length > 0 && random.chance(this.#variety.echoes ? 0.85 : 0.1)) {
      const word = wordLike(random.pick(this.#words), length, random, draw);
      if (word.length === length && fits(word)) return ["similar-words", word];
    }
    const pieces = random.chance(0.2) ? this.#variety.constants.filter(fits) : [];
    if (pieces.length > 0) return ["constant-words", wordOfPieces(pieces, length, random, draw)];
    const [why, arrangement] = anyArrangement(random, 0.55);
    const word = arrangement(length, random, draw, () => this.#oddChar(chars)).join("");
    return [why ?? (alphabet === chars ? "random-characters" : "few-characters"), word];
  }

  override rows(chars: string, height: number, width: number): string[] {
    // This comes first even where it is not used, since generated groups keep their bytes.
    const drawShaped = rowsDrawer(chars, this.shape.cells, this.random);
    return this.random.chance(0.75) ? this.variedRows(chars, height, width) : drawShaped(height, width);
  }

  /** A grid is one long word, or its rows or columns are words, or it is plain but for a rectangle. */
  protected variedRows(chars: string, height: number, width: number): string[] {
    const { random } = this;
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
