// A shape shows in numbers, in words and in the cells of a grid.
import type { Random } from "../../core/random.ts";
import { clamp, max, min } from "../model/integers.ts";
import type { Pattern, Shape } from "../model/shapes.ts";
import { arrange, distinctDraws, drawMany } from "./patterns.ts";

/** This share of the cells is not of the first, plain kind. */
const DENSITY = { blank: 0, sparse: 0.06, light: 0.25, heavy: 0.7, dense: 0.94, full: 1 };

/** Patterns that need several numbers to show, such as an order, draw at random. */
export function drawNumber(low: bigint, high: bigint, pattern: Pattern, random: Random): bigint {
  if (pattern === "greatest") return high;
  if (pattern === "least") return low;
  if (pattern === "ends") return clamp(random.pick([low, high]) + BigInt(random.int(-1, 1)), low, high);
  if (pattern !== "small" && pattern !== "few") return random.bigint(low, high);
  const centre = clamp(0n, low, high);
  const radius = pattern === "few" ? 2n : 9n;
  return random.bigint(max(low, centre - radius), min(high, centre + radius));
}

export function drawDistinct(
  count: number,
  low: bigint,
  high: bigint,
  pattern: Pattern,
  random: Random,
): bigint[] {
  const shuffled = (first: bigint, length: number): bigint[] =>
    random.shuffle(Array.from({ length }, (_, index) => first + BigInt(index)));
  const lastStart = high - BigInt(count) + 1n;
  if (pattern === "greatest") return shuffled(lastStart, count);
  if (pattern === "least") return shuffled(low, count);
  if (pattern === "small") return shuffled(clamp(0n, low, lastStart), count);
  if (high - low < 2 * count) return shuffled(low, Number(high - low) + 1).slice(0, count);
  return distinctDraws(count, () => random.bigint(low, high));
}

export function drawWord(length: number, chars: string, pattern: Pattern, random: Random): string {
  const last = chars.length - 1;
  if (pattern === "greatest" || pattern === "least")
    return chars[pattern === "least" ? 0 : last].repeat(length);
  // A short period and a palindrome are the extremes of string problems.
  if (pattern === "ends") return "".padEnd(length, drawWord(random.int(2, 4), chars, "random", random));
  if (pattern === "few") {
    const half = drawWord(Math.ceil(length / 2), chars, "small", random);
    const mirrored = half.slice(0, length - half.length).split("");
    return half + mirrored.toReversed().join("");
  }
  const top = pattern === "small" ? Math.min(1, last) : last;
  const drawn = drawMany(length, pattern, random, () => chars[random.int(0, top)]);
  return arrange(drawn, pattern).join("");
}

function cellDrawer(
  cells: string,
  pattern: Shape["cells"],
  random: Random,
): (row: number, column: number) => string {
  const others = cells.replaceAll(cells[0], "");
  if (pattern === "even" || others === "") return () => random.pick(cells);
  if (pattern !== "striped") return () => (random.chance(DENSITY[pattern]) ? random.pick(others) : cells[0]);
  const down = random.int(0, 1);
  const across = random.int(0, 1);
  const period = random.int(2, 4);
  return (row, column) =>
    ((row * down + column * across) % period === 1) !== random.chance(0.1) ? random.pick(others) : cells[0];
}

/** Stripes are settled at once, and the cells only when the result is called. */
export function rowsDrawer(
  chars: string,
  pattern: Shape["cells"],
  random: Random,
): (height: number, width: number) => string[] {
  const drawCell = cellDrawer(chars, pattern, random);
  return (height, width) => {
    const cells = Buffer.allocUnsafe(2 * width);
    return Array.from({ length: height }, (_, row) => {
      for (let column = 0; column < width; column++)
        cells.writeUInt16LE(drawCell(row, column).charCodeAt(0), 2 * column);
      return cells.toString("utf16le");
    });
  };
}
