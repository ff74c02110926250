// Signs, in a wrong token, of how a language prints.
import { parseDecimal } from "../core/numbers.ts";

export type Clue = (actual: string, expected: string) => boolean;

export type Hint = readonly [Clue, string];

/** What can be said of a wrong answer in one language, and would be false in another. */
export interface Printing {
  readonly hints: readonly Hint[];
  /** How to keep an integer past 2^53 exact. */
  readonly exactIntegers: string;
  /** What gives a NaN. */
  readonly notANumber: string;
}

/** Numbers with an exponent, as most languages print them. */
export const LARGE = /^-?\d(\.\d+)?e\+\d+$/;
export const SMALL = /^-?\d(\.\d+)?e-\d+$/;
export const WITH_EXPONENT = /^-?\d(\.\d+)?e[+-]\d+$/;
/** The first token of [1, 2], of ['a'] and of []. */
export const LIST = /^\[+(\]|[-\d'"]|[^\s[\]()]+,$)/;
export const FLOATING_NAN = "0.0 / 0.0, or the root or logarithm of a negative number";

export function only(pattern: RegExp): Clue {
  return (actual, expected) => pattern.test(actual) && !pattern.test(expected);
}

/** Matches a token that stands where a number was expected. */
export function forNumber(pattern: RegExp): Clue {
  return (actual, expected) => parseDecimal(expected) !== undefined && only(pattern)(actual, expected);
}

/** Matches a token that opens a list where the answer has no brackets, as one about brackets would. */
export function opensList(pattern: RegExp): Clue {
  return (actual, expected) => pattern.test(actual) && !/[[\](){}]/.test(expected);
}

export const isNegativeZero: Clue = (actual, expected) =>
  /^-0(\.0*)?$/.test(actual) && actual === `-${expected}`;

export const hasPointZero: Clue = (actual, expected) =>
  /^-?\d+$/.test(expected) && actual === `${expected}.0`;

/** The integer is near the answer, and is a double: in full, or in the fewest digits that name it. */
export const isRoundedToDouble: Clue = (actual, expected) => {
  if (![actual, expected].every((token) => /^-?\d{16,300}$/.test(token))) return false;
  const double = Number(actual);
  const isDouble = BigInt(double) === BigInt(actual) || String(double) === actual;
  return isDouble && !Number.isSafeInteger(double) && Math.abs(double / Number(expected) - 1) < 1e-12;
};
