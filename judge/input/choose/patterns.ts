// How a style's pattern shows in many values together: which of them repeat, and in what order they stand.
import { ascending } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import type { Pattern } from "../model/shapes.ts";
import { setKey, type Scalar } from "../model/value.ts";

/** How many different values there are under the patterns that repeat some. */
const POOL_SIZES: Partial<Record<Pattern, number>> = { equal: 1, few: 3 };

const TYPED_END = 1n << 63n;

/** Stops short, rather than loop for ever, if new values no longer turn up. */
export function distinctDraws<T extends Scalar>(count: number, draw: () => T): T[] {
  const found = new Map<number | string, T>();
  for (let tries = 0; found.size < count && tries < 1000 + 50 * count; tries++) {
    const value = draw();
    found.set(setKey(value), value);
  }
  return [...found.values()];
}

/** `count` values that follow the pattern's rule on repeats; `arrange` gives them its order. */
export function drawMany<T>(count: number, pattern: Pattern, random: Random, draw: (as: Pattern) => T): T[] {
  const poolSize = (count > 0 && POOL_SIZES[pattern]) || 0;
  const pool = Array.from({ length: poolSize }, () => draw("random"));
  const values: T[] = [];
  while (values.length < count) values.push(poolSize > 0 ? random.pick(pool) : draw(pattern));
  return values;
}

/** It may sort them in place. A typed array sorts several times as fast, and takes less room. */
export function inAscendingOrder<T extends Scalar>(values: T[]): ArrayLike<T> {
  const fits = (value: Scalar): boolean =>
    typeof value === "bigint" && value > -TYPED_END && value < TYPED_END;
  return values.length > 100 && values.every(fits)
    ? (new BigInt64Array(values as bigint[]).sort() as ArrayLike<bigint> as ArrayLike<T>)
    : values.sort(ascending);
}

/** Leaves the order alone unless the pattern is one. It may sort them in place. */
export function arrange<T extends Scalar>(values: T[], pattern: Pattern | undefined): T[] {
  if (pattern !== "ascending" && pattern !== "descending") return values;
  const sorted = Array.from(inAscendingOrder(values));
  return pattern === "ascending" ? sorted : sorted.reverse();
}
