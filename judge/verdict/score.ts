import { sum, sumOf } from "../core/collections.ts";
import type { SubtaskResult } from "../core/results.ts";
import { hasFailed, type Ruling } from "../core/verdict.ts";

export interface ScoringRule {
  readonly name: string;
  readonly points: number;
  /** `all`: the worst case decides. `sum`: each case is worth a part, by its weight. */
  readonly scoring: "all" | "sum";
  /** It takes the case's name. Without it, all weigh the same. */
  readonly weightOf?: (name: string) => number;
  /** Subtasks whose scores go into this one's, and not into the total. */
  readonly parts?: readonly string[];
  /** Subtasks whose every case must be accepted before this one scores. */
  readonly needs: readonly string[];
}

/** A case's ruling, with the subtasks that it belongs to. */
export interface Scored extends Ruling {
  readonly name: string;
  readonly subtasks: readonly string[];
}

export function rounded(score: number): number {
  return Number(score.toFixed(6));
}

/** The subtasks that hold a failed case, and those that need one of them, however indirectly. */
export function failedAndBlocked(
  rules: readonly ScoringRule[],
  cases: readonly Scored[],
): { failed: Set<string>; blocked: Set<string> } {
  const failed = new Set(cases.filter(hasFailed).flatMap(({ subtasks }) => subtasks));
  const blocked = new Set<string>();
  const blocking = new Set(failed);
  for (const name of blocking) {
    for (const rule of rules.filter(({ needs }) => needs.includes(name))) {
      blocking.add(rule.name);
      blocked.add(rule.name);
    }
  }
  return { failed, blocked };
}

/** Whether, after these failures, a case in these subtasks can change neither the verdict nor the score. */
export function cannotChangeScore(
  rules: readonly ScoringRule[],
  failures: readonly Scored[],
  subtasks: readonly string[],
): boolean {
  if (failures.length === 0) return false;
  const { failed, blocked } = failedAndBlocked(rules, failures);
  return rules.every(
    ({ name, scoring }) =>
      !subtasks.includes(name) || blocked.has(name) || (scoring === "all" && failed.has(name)),
  );
}

/** What a subtask's own cases come to, before that is held to its points. */
export function earnedIn(rule: ScoringRule, cases: readonly Scored[]): number {
  const { name, points, scoring, weightOf = (): number => 1 } = rule;
  const own = cases.filter(({ subtasks }) => subtasks.includes(name));
  const weight = sumOf(own, (each) => weightOf(each.name)) || 1;
  const worthOf = (each: Scored): number =>
    scoring === "all" ? points : (points * weightOf(each.name)) / weight;
  const earned = own.map((each) =>
    each.verdict === "AC" ? (each.points ?? (each.share ?? 1) * worthOf(each)) : 0,
  );
  return scoring === "all" ? earned.reduce((a, b) => Math.min(a, b), points) : sum(earned);
}

export function scoreSubtasks(rules: readonly ScoringRule[], cases: readonly Scored[]): SubtaskResult[] {
  const { blocked } = failedAndBlocked(rules, cases);
  return rules.map((rule) => {
    const { name, points } = rule;
    const own = cases.filter(({ subtasks }) => subtasks.includes(name));
    const score = blocked.has(name) ? 0 : rounded(Math.min(points, earnedIn(rule, own)));
    const verdict =
      own.find(hasFailed)?.verdict ?? (own.some((each) => each.verdict === "SKIP") ? "SKIP" : "AC");
    return { name, points, score, verdict };
  });
}

/** Without subtasks there is a score only if a checker gave some: its points add up, and its shares make 100. */
export function totalScore(subtasks: readonly SubtaskResult[], cases: readonly Ruling[]): number | undefined {
  const total = (scores: readonly number[]): number => rounded(sum(scores));
  if (subtasks.length > 0) return total(subtasks.map(({ score }) => score));
  if (cases.every(({ points, share }) => (points ?? share) === undefined)) return undefined;
  return total(
    cases.map(({ verdict, points, share = 1 }) =>
      verdict === "AC" ? (points ?? (100 * share) / cases.length) : 0,
    ),
  );
}

/** Those of the results, or of the rules themselves, that add up to the total. */
export function outermost<T extends { readonly name: string }>(
  rules: readonly ScoringRule[],
  all: readonly T[],
): T[] {
  return all.filter(({ name }) => !rules.some(({ parts }) => parts?.includes(name)));
}

export function totalPoints(parts: readonly { readonly points: number }[]): number {
  return sumOf(parts, ({ points }) => points);
}
