import { parseDecimal } from "../core/numbers.ts";

/** A number passes when it is within either bound. */
export interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
  /** Whether an output may be written as 1e-7 where the answer is not. */
  readonly exponents: boolean;
  /** With `exact`, no error is allowed where the answer is written as an integer. Undefined where the problem does not say. */
  readonly integers?: (typeof INTEGER_RULES)[number];
}

export const INTEGER_RULES = ["exact", "tolerant"] as const;

export function isWrittenAsInteger(token: string): boolean {
  return /^[+-]?\d+$/.test(token);
}

/** Whether the answer is written as an integer, and the output is another one, with or without .000 after it. */
export function isOtherInteger(expectedToken: string, actualToken: string): boolean {
  const actual = actualToken.replace(/\.0*$/, "");
  return [expectedToken, actual].every(isWrittenAsInteger) && BigInt(expectedToken) !== BigInt(actual);
}

export function withinTolerance(expectedToken: string, actualToken: string, tolerance: Tolerance): boolean {
  if (tolerance.integers === "exact" && isWrittenAsInteger(expectedToken)) return false;
  const expected = parseDecimal(expectedToken);
  const actual = parseDecimal(actualToken);
  if (expected === undefined || actual === undefined) return false;
  if (!tolerance.exponents && /e/i.test(actualToken) && !/e/i.test(expectedToken)) return false;
  const allowed = Math.max(tolerance.absolute, tolerance.relative * Math.abs(expected));
  // Reading decimals as doubles must not push an error of exactly the tolerance over it.
  const rounding = Math.min(allowed * 1e-3, Number.EPSILON * Math.max(Math.abs(expected), Math.abs(actual)));
  return Math.abs(actual - expected) <= allowed + rounding;
}
