// Several kinds of field and item have these traits in common.
import { ascending } from "../../core/collections.ts";
import { estimate } from "./expression.ts";
import type { Range } from "./range.ts";
import type { Scope } from "./scope.ts";
import { setKey, type Scalar } from "./value.ts";

export type TraitKind =
  /** A number is at or next to a bound. */
  | "bound"
  /** A number is zero or negative. */
  | "sign"
  /** A size or a length is 1, 2 or 3, or at or next to a bound. */
  | "size"
  /** A tiny domain shows one of its values. */
  | "value"
  /** A character is present. */
  | "character"
  /** A character is alone, first or last. */
  | "place"
  /** One number, length or word is below, at or above another. */
  | "order"
  /** Two fields are at their bounds together. */
  | "pair"
  /** Something holds of a whole list, or of one field over all the rounds. */
  | "list"
  | "alternative";

/** A collector takes the traits of one thing in an input. Their words are put after its name. */
export interface TraitCollector {
  readonly scope: Scope;
  /** These have each number of the description at its least, and at its most. */
  readonly lowest: Scope;
  readonly highest: Scope;
  add(kind: TraitKind, words: string): void;
  /** It counts only if it holds each time that the thing recurs in the input. */
  addIfAlways(kind: TraitKind, words: string): void;
}

const TINY_DOMAIN = 36n;

/** The result can stand in a file's name, even where case does not count. */
export function spelt(text: string): string {
  return text
    .replace(/[^a-z\d]/g, (char) =>
      /[A-Z]/.test(char) ? `-capital-${char.toLowerCase()}-` : `-char-${char.charCodeAt(0)}-`,
    )
    .replace(/^-|-$|-(?=-)/g, "");
}

function addEndTraits(
  traits: TraitCollector,
  kind: TraitKind,
  start: string,
  value: bigint,
  range: Range,
): void {
  const [low, high] = range.ends(traits.scope);
  if (value === low) traits.add(kind, `${start}least`);
  if (value === low + 1n) traits.add(kind, `${start}next-to-least`);
  if (value === high - 1n) traits.add(kind, `${start}next-to-most`);
  if (value === high) traits.add(kind, `${start}most`);
}

export function addNumberTraits(traits: TraitCollector, value: bigint, range: Range): void {
  if (!range.varies) return;
  addEndTraits(traits, "bound", "", value, range);
  if (value <= 0n) traits.add("sign", value === 0n ? "zero" : "negative");
  if (value === -1n) traits.add("sign", "minus-one");
  const [low, high] = [estimate(range.low, traits.lowest), estimate(range.high, traits.highest)];
  if (high - low < TINY_DOMAIN && value >= low && value <= high)
    traits.add("value", `is-${String(value).replace("-", "minus-")}`);
}

export function addLengthTraits(traits: TraitCollector, length: number, range: Range): void {
  if (!range.varies) return;
  addEndTraits(traits, "size", "length-", BigInt(length), range);
  if (length <= 3) traits.add("size", `length-${length}`);
}

export function addCharacterTraits(traits: TraitCollector, word: string): void {
  if (word === "") return;
  const chars = new Set(word);
  for (const char of chars) traits.add("character", `has-${spelt(char)}`);
  if (chars.size === 1) traits.add("place", `only-${spelt(word[0])}`);
  traits.add("place", `starts-with-${spelt(word[0])}`);
  traits.add("place", `ends-with-${spelt(word[word.length - 1])}`);
}

/** `range` is that of each number, and `isFull` says that the list is as long as it can ever be. */
export function addListTraits(
  traits: TraitCollector,
  values: readonly Scalar[],
  range?: Range,
  isFull = false,
): void {
  if (values.length < 2) return;
  const add = (holds: boolean, words: string): void => (holds ? traits.add("list", words) : undefined);
  const different = new Set(values.map(setKey)).size;
  const [least, most] = [-1, 1].map((sign) => values.reduce((a, b) => (ascending(b, a) === sign ? b : a)));
  const never = (sign: number): boolean =>
    values.every((value, at) => at === 0 || ascending(value, values[at - 1]) !== sign);
  add(different === 1, "all-equal");
  add(different === values.length, "all-distinct");
  add(typeof most === "bigint" && most < 0n, "all-negative");
  const [low, high] = range?.varies ? range.ends(traits.scope) : [];
  for (const [holds, words] of [
    [most === low, "all-least"],
    [least === high, "all-most"],
  ] as const) {
    add(holds, words);
    add(holds && isFull, `full-and-${words}`);
  }
  if (different === 1) return;
  add(different < values.length, "has-ties");
  add(never(-1), "rising");
  add(never(1), "falling");
  for (const [extreme, name] of [
    [least, "minimum"],
    [most, "maximum"],
  ] as const) {
    const [first, last] = [values.indexOf(extreme), values.lastIndexOf(extreme)];
    add(last === 0, `${name}-first`);
    add(first === values.length - 1, `${name}-last`);
    add(first < last, `${name}-tied`);
  }
}
