import { ascending } from "../core/collections.ts";
import type { Random } from "../core/random.ts";
import { clamp, least, most } from "./expression.ts";
import { setKey } from "./parse-field.ts";
import type { Shape } from "./style.ts";
import type { Atom } from "./value.ts";

type Pattern = Shape["values"];

/** How many different values there are under the patterns that repeat some. */
const POOL_SIZES: Partial<Record<Pattern, number>> = { equal: 1, few: 3 };

/** One number. Patterns that need several numbers to show, such as an order, draw at random. */
export function drawNumber(low: bigint, high: bigint, pattern: Pattern, random: Random): bigint {
  if (pattern === "greatest") return high;
  if (pattern === "least") return low;
  if (pattern === "ends") return clamp(random.pick([low, high]) + BigInt(random.int(-1, 1)), low, high);
  if (pattern !== "small" && pattern !== "few") return random.bigint(low, high);
  const centre = clamp(0n, low, high);
  const reach = pattern === "few" ? 2n : 9n;
  return random.bigint(most(low, centre - reach), least(high, centre + reach));
}

function distinctNumbers(
  count: number,
  low: bigint,
  high: bigint,
  pattern: Pattern,
  random: Random,
): bigint[] {
  const size = BigInt(count);
  const packed = { greatest: high - size + 1n, least: low, small: clamp(0n, low, high - size + 1n) };
  const first =
    pattern === "greatest" || pattern === "least" || pattern === "small" ? packed[pattern] : undefined;
  if (first !== undefined || high - low < 2n * size) {
    const length = first === undefined ? Number(high - low) + 1 : count;
    return random
      .shuffle(Array.from({ length }, (_, index) => (first ?? low) + BigInt(index)))
      .slice(0, count);
  }
  return distinctDraws(count, () => random.bigint(low, high));
}

/** Stops short, rather than loop for ever, if new values no longer turn up. */
export function distinctDraws<T extends Atom>(count: number, draw: () => T): T[] {
  const found = new Map<number | string, T>();
  for (let tries = 0; found.size < count && tries < 1000 + 50 * count; tries++) {
    const atom = draw();
    found.set(setKey(atom), atom);
  }
  return [...found.values()];
}

/** `count` values that follow the pattern's rule on repeats; `arrange` gives them its order. */
export function drawMany<T>(
  count: number,
  pattern: Pattern,
  random: Random,
  draw: (pattern: Pattern) => T,
): T[] {
  const poolSize = (count > 0 && POOL_SIZES[pattern]) || 0;
  const pool = Array.from({ length: poolSize }, () => draw("random"));
  const values: T[] = [];
  while (values.length < count) values.push(poolSize > 0 ? random.pick(pool) : draw(pattern));
  return values;
}

export function drawNumbers(
  { count, low, high, distinct }: { count: number; low: bigint; high: bigint; distinct: boolean },
  pattern: Pattern,
  random: Random,
): bigint[] {
  if (distinct) return distinctNumbers(count, low, high, pattern, random);
  return drawMany(count, pattern, random, (each) => drawNumber(low, high, each, random));
}

/** In place. Leaves the order alone unless the pattern is one. */
export function arrange<T extends Atom>(atoms: T[], pattern: Pattern | undefined): T[] {
  if (pattern === "ascending") atoms.sort(ascending);
  if (pattern === "descending") atoms.sort((a, b) => ascending(b, a));
  return atoms;
}

export function drawWord(length: number, chars: string, pattern: Pattern, random: Random): string {
  const last = chars.length - 1;
  if (pattern === "greatest" || pattern === "least")
    return chars[pattern === "least" ? 0 : last].repeat(length);
  // A short period and a palindrome are the extremes of string problems.
  if (pattern === "ends")
    return drawWord(random.int(2, 4), chars, "random", random)
      .repeat(length / 2 + 1)
      .slice(0, length);
  if (pattern === "few") {
    const half = drawWord(Math.ceil(length / 2), chars, "small", random);
    return (
      half +
      half
        .slice(0, length - half.length)
        .split("")
        .toReversed()
        .join("")
    );
  }
  const top = pattern === "small" ? Math.min(1, last) : last;
  return arrange(
    drawMany(length, pattern, random, () => chars[random.int(0, top)]),
    pattern,
  ).join("");
}
