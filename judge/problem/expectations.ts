import { mapValues } from "../core/collections.ts";
import { globMatcher } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { verdictsUnder, type CaseRule } from "../verdict/demands.ts";
import type { LoadContext } from "./load-context.ts";
import type { Expectation } from "./problem.ts";
import type { Spec } from "./schema.ts";
import { refuseUnknownSubtask } from "./subtasks.ts";

type WrittenExpectation = Exclude<NonNullable<Spec["expect"]>[string], string | unknown[]>;
type WrittenRule = Pick<WrittenExpectation, "permitted" | "required" | "message"> & {
  cases?: string | string[];
};

function ruleOf({ cases, permitted, required, message }: WrittenRule, path: KeyPath): CaseRule {
  const lists = mapValues({ permitted, required }, (verdicts) => verdicts && [verdicts].flat());
  for (const [key, verdicts] of Object.entries(lists))
    if (verdicts?.length === 0 || verdicts?.includes("CE"))
      throw new ValueError([...path, key], `${key} names verdicts that a case can get, such as WA.`);
  if (lists.permitted && lists.required?.every((verdict) => !lists.permitted?.includes(verdict)))
    throw new ValueError([...path, "required"], "Nothing that is required is permitted.");
  const globs = [cases ?? []].flat();
  return {
    ...lists,
    message,
    cases: cases === undefined ? undefined : { globs, matches: globMatcher(globs) },
  };
}

export function expectationsOf({ spec, file }: LoadContext): Expectation[] {
  return Object.entries(spec.expect ?? {}).map(([name, value]) => {
    const path = ["expect", name];
    const written: WrittenExpectation =
      typeof value === "string" || Array.isArray(value) ? { verdict: value } : value;
    const { verdict, score, on = [], subtasks: scores = {}, ...overall } = written;
    refuseUnknownSubtask(spec, Object.keys(scores), [...path, "subtasks"]);
    const rules = [
      ...(Object.keys(overall).length > 0 ? [ruleOf(overall, path)] : []),
      ...on.map((rule, at) => ruleOf(rule, [...path, "on", at])),
    ];
    const demands = rules.length + Object.keys(scores).length > 0 ? { rules, scores } : undefined;
    // A score alone says nothing of how the other points are lost.
    const verdicts = [verdict ?? ((score ?? demands) ? verdictsUnder(rules) : [])].flat();
    if (verdicts.length === 0) throw new ValueError(path, "Name a verdict, such as WA, or a score.");
    return { name, verdicts, score, demands, place: file.place(path) };
  });
}
