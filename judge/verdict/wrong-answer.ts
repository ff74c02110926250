import type { ByteSource } from "../core/content.ts";
import { parseDecimal } from "../core/numbers.ts";
import { formatCount, formatNumber } from "../core/units.ts";
import { quote, visible } from "../core/visible.ts";
import type { Comparison, Difference } from "./compare.ts";
import { forNumber, isNegativeZero, isRoundedToDouble, type Hint, type Printing } from "./printing.ts";
import { isWrittenAsInteger } from "./tolerance.ts";

const WITH_EXPONENT = /^-?[\d.]+e[+-]?\d+$/i;

const invisiblesIn = (token: string): string =>
  Array.from(token)
    .filter((character) => visible(character) !== character)
    .join("");

/** The language's own hints come first. The others hold in any language. */
function hintsIn(printing: Printing | undefined): Hint[] {
  return [
    ...(printing?.hints ?? []),
    [forNumber(WITH_EXPONENT), "The number has an exponent. Print it in plain digits."],
    [
      isNegativeZero,
      "That is negative zero, or a small negative number that was rounded. Print 0 in its place.",
    ],
    [forNumber(/^-?(nan|NaN)$/), `NaN was printed${printing ? `: look for ${printing.notANumber}` : ""}.`],
    [
      forNumber(/^-?(inf|Infinity)$/),
      "Infinity was printed. Is a case with no solution handled, and is nothing divided by 0?",
    ],
    [
      isRoundedToDouble,
      `It may have been rounded to a double, which holds integers exactly only up to 2^53. ${printing?.exactIntegers ?? ""}`.trim(),
    ],
    [
      (actual, expected) => actual !== expected && actual.toLowerCase() === expected.toLowerCase(),
      "These two differ only in upper and lower case.",
    ],
    [
      (actual, expected) => invisiblesIn(actual) !== invisiblesIn(expected),
      "Invisible characters are part of the difference; they are written out here.",
    ],
  ];
}

function hint(
  { kind, actual, expected }: Difference,
  comparison: Comparison,
  printing: Printing | undefined,
): string | undefined {
  if (kind === "missing") return undefined;
  if (kind === "spacing")
    return `The tokens agree here, but the "${comparison.mode}" checker minds whitespace.`;
  const isAllowed = comparison.tolerance?.exponents && WITH_EXPONENT.test(actual.token);
  const known = hintsIn(printing).find(([clue]) => clue(actual.token, expected.token))?.[1];
  if (known && !isAllowed) return known;
  if (kind === "extra")
    return "If that is debugging text, print it to stderr, where it never changes a verdict.";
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
  printing?: Printing,
): string {
  const { furtherLines } = difference;
  const rest =
    furtherLines > 0 ? ` (and ${formatCount(furtherLines, "more line differs", "more lines differ")})` : "";
  const cause = hint(difference, comparison, printing);
  return summary(difference, output) + rest + (cause ? `\n${cause}` : "");
}
