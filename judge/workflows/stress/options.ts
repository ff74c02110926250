import type { Services } from "../../grade/services.ts";
import type { Solution } from "../../program/solutions.ts";
import type { Allowance } from "../../search/budget.ts";
import type { SearchScope } from "../../search/scope.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";

export interface StressOptions extends SearchScope {
  /** It is a count of inputs, or a time. */
  readonly allowance: Allowance;
  readonly seed: number;
  readonly against?: string;
  readonly save: boolean;
  /** Ends the hunt early, with the smallest failure so far. */
  readonly stop: AbortSignal;
}

export function oracleOf(
  { cwd }: Services,
  { solutions }: OpenProblem,
  { against }: StressOptions,
): Solution | undefined {
  return against === undefined ? solutions.reference : solutions.find(against, cwd);
}
