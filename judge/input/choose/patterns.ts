// A pattern shows in many values together: some of them repeat, and they stand in an order.
import { ascending } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import type { Pattern } from "../model/shapes.ts";
import { setKey, type Scalar } from "../model/value.ts";

/** The patterns that repeat values have only so many different ones. */
const POOL_SIZES: Partial<Record<Pattern, number>> = { equal: 1, few: 3 };

const TYPED_END = 1n << 63n;

/** It stops short if new values no longer turn up, so that it cannot loop for ever. */
export function distinctDraws<T extends Scalar>(count: number, draw: () => T): T[] {
  const found = new Map<number | string, T>();
  for (let tries = 0; found.size < count && tries < 1000 + 50 * count; tries++) {
    const value = draw();
    found.set(setKey(value), value);
  }
  return [...found.values()];
}

/** The values repeat as the pattern says, and `arrange` gives them its order. */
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

/** Only a pattern that is an order changes anything. It may sort them in place. */
export function arrange<T extends Scalar>(values: T[], pattern: Pattern | undefined): T[] {
  if (pattern !== "ascending" && pattern !== "descending") return values;
  const sorted = Array.from(inAscendingOrder(values));
  return pattern === "ascending" ? sorted : sorted.reverse();
}
