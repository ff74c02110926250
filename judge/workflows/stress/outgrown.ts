// A brute force cannot answer inputs at a statement's real bounds, and a solver should not have to say so.
import { memoised } from "../../core/collections.ts";
import type { Services } from "../../grade/services.ts";
import { allows } from "../../input/parse.ts";
import { smallInputsOf, type SmallInputs } from "../../input/usual-groups.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Solution } from "../../program/solutions.ts";
import { isTooSlow, OracleFailure } from "../../suite/reference.ts";

const smallInputs = memoised(smallInputsOf);

/**
 * Gives the inputs that a hunt can go on with, where the error is that the oracle was too slow for a larger one. A
 * reference must answer every input, unless a group has `checked: auto`.
 */
export function withinReach(
  { store }: Services,
  { input, groups }: Problem,
  oracle: Solution | undefined,
  error: unknown,
): SmallInputs | undefined {
  const mayBeSlow = oracle && (!oracle.reference || groups.some(({ mayGoUnchecked }) => mayGoUnchecked));
  if (!input || !mayBeSlow || !(error instanceof OracleFailure) || !isTooSlow(error.graded)) return undefined;
  const small = smallInputs(input);
  return small && !allows(small.description, store.read(error.input)) ? small : undefined;
}

/**
 * Gives the inputs to try before any other, in a problem that has a statement's own bounds. A brute force may take
 * seconds on one large number without breaking its limit, and so use up the hunt.
 */
export function openingInputs(
  { input, groups, unread }: Problem,
  oracle: Solution | undefined,
): SmallInputs | undefined {
  const hasOwnBounds = unread.length > 0 || groups.some(({ mayGoUnchecked }) => mayGoUnchecked);
  const small = input && hasOwnBounds && oracle && !oracle.reference ? smallInputs(input) : undefined;
  return small?.with && small;
}
