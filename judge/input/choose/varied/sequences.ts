// The elements of a list, the characters of a word and the rows of a grid are all arranged in these ways.
import { ascending } from "../../../core/collections.ts";
import type { Random } from "../../../core/random.ts";
import type { Scalar } from "../../model/value.ts";

/** `odd` gives an element that is to stand out. */
type Arrangement = <T extends Scalar>(count: number, random: Random, draw: () => T, odd: () => T) => T[];

function times<T>(count: number, make: (index: number) => T): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(make(items.length));
  return items;
}

/** The ends are more likely than any other place. */
export function anyPlace(count: number, random: Random): number {
  return random.chance(0.4) ? random.pick([0, count - 1]) : random.int(0, count - 1);
}

const unordered: Arrangement = (count, _, draw) => times(count, draw);
const allEqual: Arrangement = (count, _, draw) => Array(count).fill(draw());

const runs: Arrangement = (count, random, draw) => {
  const change = random.pick([0.5, 0.25, 2 / count]);
  let current = draw();
  return times(count, () => (random.chance(change) ? (current = draw()) : current));
};

const periodic: Arrangement = (count, random, draw) => {
  const period = times(random.int(2, random.pick([2, 4, 2 + (count >> 1)])), draw);
  return times(count, (index) => period[index % period.length]);
};

const palindrome: Arrangement = (count, _, draw) => {
  const half = times(Math.ceil(count / 2), draw);
  return times(count, (index) => half[Math.min(index, count - 1 - index)]);
};

const sorted: Arrangement = (count, random, draw) => {
  const items = times(count, draw).toSorted(ascending);
  return random.chance(0.5) ? items : items.toReversed();
};

function withOneOdd(arrangement: Arrangement): Arrangement {
  return (count, random, draw, odd) =>
    arrangement(count, random, draw, odd).with(anyPlace(count, random), odd());
}

const SPECIAL_ARRANGEMENTS = Object.entries({
  "all-equal": allEqual,
  "one-odd": withOneOdd(allEqual),
  "one-stranger": withOneOdd(unordered),
  runs,
  periodic,
  "nearly-periodic": withOneOdd(periodic),
  palindrome,
  "nearly-palindrome": withOneOdd(palindrome),
  sorted,
  "nearly-sorted": withOneOdd(sorted),
});

/** The one without order has no name. Each needs a count above 0. */
export function anyArrangement(
  random: Random,
  specialChance: number,
): [why: string | undefined, Arrangement] {
  return random.chance(specialChance) ? random.pick(SPECIAL_ARRANGEMENTS) : [undefined, unordered];
}

/** It makes one small edit, and keeps the number of elements. */
export function rearranged<T>(items: readonly T[], random: Random, order?: (a: T, b: T) => number): T[] {
  if (items.length < 2) return [...items];
  const from = anyPlace(items.length, random);
  const to = (from + (random.chance(0.5) ? 1 : random.int(1, items.length - 1))) % items.length;
  const swapped = (): T[] => items.with(from, items[to]).with(to, items[from]);
  const copied = (): T[] => (random.chance(0.5) ? items.with(to, items[from]) : items.with(from, items[to]));
  const moved = (): T[] => items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
  const ordered = (): T[] => (order ? items.toSorted(order) : [...items]);
  const wholeEdits = [ordered, () => ordered().toReversed(), () => items.toReversed()];
  return random.pick(random.chance(0.25) ? wholeEdits : [swapped, copied, moved])();
}

/** With `fresh`, the number of elements is free, so it may also add or remove one. */
export function edited<T>(
  items: readonly T[],
  random: Random,
  fresh: (() => T) | undefined,
  order?: (a: T, b: T) => number,
): T[] {
  if (!fresh || (items.length > 1 && random.chance(0.4))) return rearranged(items, random, order);
  if (items.length > 0 && random.chance(0.5)) return items.toSpliced(anyPlace(items.length, random), 1);
  const at = anyPlace(items.length + 1, random);
  return items.toSpliced(at, 0, at < items.length && random.chance(0.5) ? items[at] : fresh());
}
