import { TERM } from "../formula/sentence.ts";

/**
 * The phrases of one language. They are matched against a section's `plain` text.
 * A group named `count` holds a formula, a digit or one of `numerals`.
 */
export interface Language {
  readonly numerals: Readonly<Record<string, number>>;
  /** Where two overlap, the earlier in the list wins. A line that has no ordinal has the group `any`. */
  readonly cues: readonly (readonly [CueKind, RegExp])[];
  /** A cue with this before or after it ends its clause, as in "n integers on one line". */
  readonly trailing: RegExp;
  /** Lines that are called so are not those that were just spoken of. */
  readonly further: RegExp;
  readonly numberOfTests: RegExp;
  /** Each bounds the tests, where the input does not count them. */
  readonly mostTests: readonly RegExp[];
  /** It says that a line of its own, such as `0 0`, ends the input. */
  readonly terminator: RegExp;
  readonly endOfFile: RegExp;
  /**
   * Each names things of one type. The groups are `count`, `integer`, `number`, `word` and `character`, with
   * `many` for a plural, `list` for a list with no count, and `pair`.
   */
  readonly heads: readonly RegExp[];
  /** Text that ends so is followed by one more thing on the line, and not by a remark on the last. */
  readonly joins: RegExp;
  /** This is all that stands between a head and its first name, or between two of its names. */
  readonly between: RegExp;
  /** After text that ends so, a name is only referred to. */
  readonly refers: RegExp;
  /** Each finds a `phrase` that stands for things with no name, as in "each price is". Its last word is the `noun`, unless it is a pronoun, and `all` is its "each". */
  readonly subjects: readonly RegExp[];
  /** A sentence with this only says what the input means. */
  readonly gloss: RegExp;
  /** These words say what a number counts. "Different" is no rule in "the number of different colours". */
  readonly meaning: RegExp;
  /** This follows an index. */
  readonly ordinal: RegExp;
  /** Its `count` is a comparison that may pick one form of a query. */
  readonly condition: RegExp;
}

/**
 * - `line`: "the second line".
 * - `lines`: "the next m lines".
 * - `rounds`: "then follow n descriptions".
 * - `each`: "each road is described by".
 * - `tests`: "each test case".
 * - `again`: "each of these lines".
 * - `then`: "followed by", where a line may or may not end.
 * - `none`: words that would be taken for a cue, and are not one.
 */
export type CueKind = "line" | "lines" | "rounds" | "each" | "tests" | "again" | "then" | "none";

export const FORMULA = `(?:${TERM}|\\d)`;

/** A space stands for any number of them, since brackets are blanked out. */
export function phrase(strings: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(strings, ...parts).replaceAll(" ", "(?: +)"), "dgim");
}

export const has = (pattern: RegExp, text: string): boolean => text.search(pattern) >= 0;
