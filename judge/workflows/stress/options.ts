import type { Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Solution } from "../../program/solutions.ts";
import type { Allowance } from "../../search/budget.ts";
import type { SearchScope } from "../../search/scope.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import type { Confirmable } from "../../suite/save-cases.ts";

export interface StressOptions extends SearchScope {
  /** It is a count of inputs, or a time. */
  readonly allowance: Allowance;
  readonly seed: number;
  readonly against?: string;
  readonly save: boolean;
  /** It confirms a failure beforehand, in a problem with `unread`. */
  readonly yes?: boolean;
  /** Ends the hunt early, with the smallest failure so far. */
  readonly stop: AbortSignal;
}

/** `saved` saves the failure, and gives the result after that. Without it there is nothing to save. */
export async function saveOrHold<Result>(
  { unread }: Problem,
  { save, yes }: StressOptions,
  result: Result,
  saved: Confirmable<Result>["confirm"],
): Promise<Confirmable<Result>> {
  if (!save || !saved) return { result };
  return unread.length === 0 || yes ? { result: await saved() } : { result, confirm: saved };
}

export function oracleOf(
  { cwd }: Services,
  { solutions }: OpenProblem,
  { against }: StressOptions,
): Solution | undefined {
  return against === undefined ? solutions.reference : solutions.find(against, cwd);
}
