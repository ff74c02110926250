import type { ByteSource } from "../core/content.ts";
import { parseDecimal } from "../core/numbers.ts";
import { formatCount, formatNumber } from "../core/units.ts";
import { quote, visible } from "../core/visible.ts";
import type { Comparison, Difference } from "./compare.ts";
import { isWrittenAsInteger } from "./tolerance.ts";

type Clue = (actual: string, expected: string) => boolean;

function only(pattern: RegExp): Clue {
  return (actual, expected) => pattern.test(actual) && !pattern.test(expected);
}

function lostDigits(actual: string, expected: string): boolean {
  if (!/^-?\d{16,}$/.test(expected) || !/^-?\d+$/.test(actual)) return false;
  return Math.abs(Number(actual) / Number(expected) - 1) < 1e-12;
}

const HINTS: readonly (readonly [Clue, string])[] = [
  [only(/^-?\d+n,?$/), "console.log prints a BigInt with an n after it. Print String(value)."],
  [only(/^-0$/), "console.log prints negative zero as -0. Print String(value), or add 0."],
  [
    only(/^-?[\d.]+e[+-]?\d+$/i),
    "The number is in exponent notation. Print it in full; in JavaScript, with BigInt or toFixed().",
  ],
  [only(/^\[object/), "An object was turned into text. Print its fields."],
  [only(/^\[|Array\(\d+\)$/), 'An array was printed whole. Print array.join(" ").'],
  [only(/^[^,]+(,[^,]+)+$/), 'An array was turned into text with commas. Print array.join(" ").'],
  [only(/undefined/), "undefined was printed: look for an index out of range, or a missing return."],
  [only(/^NaN$/), "NaN was printed: look for input that was not read, or arithmetic on undefined."],
  [only(/^-?Infinity$/), "Infinity was printed: is the case with no solution handled?"],
  [only(/^Promise$/), "A Promise was printed. Await it first."],
  [lostDigits, "A double holds integers exactly only up to 2^53. Use BigInt."],
  [
    (actual, expected) => actual.toLowerCase() === expected.toLowerCase(),
    "Only upper and lower case differ.",
  ],
  [
    (actual, expected) => visible(actual) !== actual || visible(expected) !== expected,
    "Invisible characters are part of the difference; they are written out here.",
  ],
];

function hint({ kind, actual, expected }: Difference, comparison: Comparison): string | undefined {
  if (kind === "missing") return undefined;
  if (kind === "spacing")
    return `The tokens agree here, but the "${comparison.mode}" checker minds whitespace.`;
  const known = HINTS.find(([clue]) => clue(actual.token, expected.token))?.[1];
  if (known) return known;
  if (kind === "extra") return "Debugging text belongs on stderr, where it never changes a verdict.";
  const want = parseDecimal(expected.token);
  const got = parseDecimal(actual.token);
  if (want === undefined) return undefined;
  if (comparison.tolerance?.integers === "exact" && isWrittenAsInteger(expected.token))
    return "The answer is written as an integer, so the tolerance does not cover it.";
  if (comparison.tolerance) {
    if (got === undefined) return "A plain decimal number is expected here.";
    return `The numbers differ by about ${Math.abs(got - want).toPrecision(2)}, which is outside the tolerance.`;
  }
  const nearlyEqual = got !== undefined && Math.abs(got - want) <= 1e-6 * Math.max(1, Math.abs(want));
  return nearlyEqual && `${expected.token}${actual.token}`.includes(".")
    ? "The numbers are nearly equal. If that is enough, give the checker a tolerance."
    : undefined;
}

function summary({ kind, actual, expected }: Difference, output: ByteSource): string {
  const line = `line ${formatNumber(actual.line)}`;
  const wanted = quote(expected.token);
  const printed = quote(actual.token);
  if (kind === "missing") {
    if (output.size === 0) return `nothing was printed; expected ${wanted}`;
    return `the output ends after ${line}; expected ${wanted} next`;
  }
  if (kind === "extra") return `${line}: expected the end of the output, got ${printed}`;
  if (kind === "token") {
    return wanted === printed
      ? `${line}: a long token differs`
      : `${line}: expected ${wanted}, got ${printed}`;
  }
  if (actual.offset === output.size) return `${line}: the final newline is missing`;
  return `${line}: the spaces or line breaks differ`;
}

/** The message of a WA: the first difference, how much more differs, and the cause where it is known. */
export function explainDifference(
  difference: Difference,
  output: ByteSource,
  comparison: Comparison,
): string {
  const { furtherLines } = difference;
  const rest =
    furtherLines > 0 ? ` (and ${formatCount(furtherLines, "more line differs", "more lines differ")})` : "";
  const cause = hint(difference, comparison);
  return summary(difference, output) + rest + (cause ? `\n${cause}` : "");
}
