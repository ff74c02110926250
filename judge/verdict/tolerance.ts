import { parseDecimal } from "../core/numbers.ts";

/** A number passes when it is within either bound. */
export interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
  /** Whether an output may be written as 1e-7 where the answer is not. */
  readonly exponents: boolean;
}

export function withinTolerance(expectedToken: string, actualToken: string, tolerance: Tolerance): boolean {
  const expected = parseDecimal(expectedToken);
  const actual = parseDecimal(actualToken);
  if (expected === undefined || actual === undefined) return false;
  if (!tolerance.exponents && /e/i.test(actualToken) && !/e/i.test(expectedToken)) return false;
  const allowed = Math.max(tolerance.absolute, tolerance.relative * Math.abs(expected));
  // Reading decimals as doubles must not push an error of exactly the tolerance over it.
  const rounding = Math.min(allowed * 1e-3, Number.EPSILON * Math.max(Math.abs(expected), Math.abs(actual)));
  return Math.abs(actual - expected) <= allowed + rounding;
}
