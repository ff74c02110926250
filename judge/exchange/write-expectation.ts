import type { EarnedVerdict } from "../core/verdict.ts";
import { CASE_VERDICTS } from "../verdict/demands.ts";
import { withoutEmptyLists } from "./case-rules.ts";

/** It is a rule as `expect` has it. Without `cases` it is about all of them. */
export interface WrittenRule {
  readonly cases?: readonly string[];
  readonly permitted?: readonly EarnedVerdict[];
  readonly required?: readonly EarnedVerdict[];
  readonly message?: string;
}

const saysNothing = ({ permitted, required, message }: WrittenRule): boolean =>
  !(permitted ?? required ?? message);

/** Drops the parts that hold of themselves. `outer` is what is permitted on all cases. */
function shortened(rule: WrittenRule, outer: readonly EarnedVerdict[]): WrittenRule {
  const permitted = outer.filter((verdict) => rule.permitted?.includes(verdict) ?? true);
  const required = permitted.filter((verdict) => rule.required?.includes(verdict) ?? true);
  return {
    cases: rule.cases,
    permitted: permitted.length < outer.length ? permitted : undefined,
    required: required.length < permitted.length ? required : undefined,
    message: rule.message,
  };
}

/**
 * The shortest entry of `expect` that says all of this. It is undefined if that is a plain AC, and null if it cannot
 * be met.
 */
export function expectEntry(demands: {
  readonly rules: readonly WrittenRule[];
  readonly score?: string;
  readonly scores?: Readonly<Record<string, string>>;
}): unknown {
  const { score, scores = {} } = demands;
  const permitted = CASE_VERDICTS.filter((verdict) =>
    demands.rules.every((rule) => rule.cases !== undefined || (rule.permitted?.includes(verdict) ?? true)),
  );
  const rules = demands.rules.map((rule) => shortened(rule, permitted)).filter((rule) => !saysNothing(rule));
  if (
    permitted.length === 0 ||
    rules.some((rule) => rule.permitted?.length === 0 || rule.required?.length === 0)
  )
    return null;
  const first = rules.find(({ cases }) => !cases);
  const entry = withoutEmptyLists({
    ...first,
    permitted: permitted.length < CASE_VERDICTS.length ? permitted : undefined,
    score,
    on: rules.filter((rule) => rule !== first).map((rule) => ({ ...rule, cases: rule.cases ?? "*" })),
    subtasks: Object.keys(scores).length > 0 ? scores : undefined,
  });
  const keys = Object.keys(entry).filter((key) => entry[key] !== undefined);
  if (keys.length === 0) return CASE_VERDICTS;
  return keys.length === 1 && permitted.join() === "AC" ? undefined : entry;
}

/** The range of all scores below the full one. It is undefined where that is not known. */
export function scoreBelow(fullScore: number | undefined): string | undefined {
  return fullScore ? `0..${Number((fullScore * 0.99999).toFixed(5))}` : undefined;
}
