// Subtasks overlap, and a package's groups do not: a case is written once for each group that it is in.

import { groupBy, sumOf } from "../../core/collections.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Subtask } from "../../problem/problem.ts";
import { judgeOf } from "../../problem/rules.ts";
import type { Validators } from "./write-validators.ts";
import { numbered, type Writing } from "./writing.ts";

export interface PlannedGroup {
  /** Below data/. */
  readonly folder: string;
  readonly cases: readonly TestCase[];
  /** What its YAML file says of scoring. */
  readonly scoring: object;
}

const isSample = ({ name }: TestCase): boolean => /^(cases\/)?sample\//.test(name);

/** The subtask and all that it needs, each after what it needs. */
function withNeeds(subtasks: readonly Subtask[], wanted: readonly Subtask[]): Subtask[] {
  const ordered = new Set<Subtask>();
  const visit = (subtask: Subtask): void => {
    if (ordered.has(subtask)) return;
    subtasks.filter(({ name }) => subtask.needs.includes(name)).forEach(visit);
    ordered.add(subtask);
  };
  wanted.forEach(visit);
  return [...ordered];
}

function casesOf({ cases }: Writing, subtasks: readonly Subtask[]): TestCase[] {
  return cases.filter((testCase) => subtasks.some(({ name }) => testCase.subtasks?.includes(name)));
}

function legacyGroup(writing: Writing, subtask: Subtask, folder: string): PlannedGroup {
  const { name, points, scoring, needs } = subtask;
  // The version has no dependencies, but a group that holds the cases of those that it needs comes to the same.
  const cases = casesOf(
    writing,
    scoring === "all" ? withNeeds(writing.problem.subtasks, [subtask]) : [subtask],
  );
  if (scoring === "sum" && needs.length > 0)
    writing.remark(`subtask ${name}`, "legacy cannot make a sum depend on other subtasks");
  const grading =
    scoring === "all"
      ? { on_reject: "break", grader_flags: "min" }
      : { on_reject: "continue", grader_flags: "avg accept_if_any_accepted" };
  return { folder, cases, scoring: { ...grading, accept_score: points, range: `0 ${points}` } };
}

function currentGroup(
  writing: Writing,
  subtask: Subtask,
  folders: ReadonlyMap<Subtask, string>,
  mayScore: boolean,
): PlannedGroup {
  const { subtasks } = writing.problem;
  const { name, points, scoring } = subtask;
  const isNeeded = subtasks.some(({ needs }) => needs.includes(name));
  if (!Number.isInteger(points))
    writing.remark(`subtask ${name}`, `the format's scores are whole, so ${points} is rounded`);
  const isPartial = scoring === "sum" || mayScore;
  if (isNeeded && isPartial)
    writing.remark(
      `subtask ${name}`,
      "the format lets only a group that passes or fails as a whole be needed, so it gives no partial scores",
    );
  const required = withNeeds(subtasks, [subtask])
    .slice(0, -1)
    .map((needed) => folders.get(needed));
  return {
    folder: folders.get(subtask)!,
    cases: casesOf(writing, [subtask]),
    scoring: {
      max_score: Math.round(points),
      score_aggregation: isNeeded || !isPartial ? "pass-fail" : { sum: "sum", all: "min" }[scoring],
      require_pass: required.length > 0 ? required : undefined,
    },
  };
}

function scoredGroups(writing: Writing, secret: readonly TestCase[]): PlannedGroup[] {
  const { problem, format, remark } = writing;
  const { subtasks } = problem;
  const mayScore = judgeOf(problem.checking).judge.kind === "program";
  const unscored = secret.filter((testCase) => testCase.subtasks?.length === 0);
  const rest: Subtask = { ...subtasks[0], name: "unscored", points: 0, scoring: "all", needs: [] };
  const ordered = [...withNeeds(subtasks, subtasks), ...(unscored.length > 0 ? [rest] : [])];
  const folders = new Map(
    ordered.map((subtask, at) => [subtask, `secret/${numbered(at, ordered.length, subtask.name)}`]),
  );
  const groups = ordered.map((subtask) => ({
    ...(format === "legacy"
      ? legacyGroup(writing, subtask, folders.get(subtask)!)
      : currentGroup(writing, subtask, folders, mayScore)),
    ...(subtask === rest && { cases: unscored }),
  }));
  if (subtasks.some(({ bounds }) => bounds))
    remark(
      "subtasks",
      "their cases keep to their bounds, but the package's validator checks only those of input",
    );
  if (mayScore && format === "legacy")
    remark("subtasks", "in legacy, an accepted case earns its full points, whatever share the checker gives");
  const total = sumOf(subtasks, ({ points }) => (format === "legacy" ? points : Math.round(points)));
  const parent = (folder: string, scoring: object): PlannedGroup => ({ folder, cases: [], scoring });
  if (format !== "legacy") return [parent("secret", { max_score: total }), ...groups];
  const whole = { on_reject: "continue", range: `0 ${total}` };
  return [
    parent("", { ...whole, grader_flags: "ignore_sample" }),
    parent("secret", { ...whole, grader_flags: "first_error accept_if_any_accepted" }),
    ...groups,
  ];
}

export function planGroups(writing: Writing, { argumentsOf }: Validators): PlannedGroup[] {
  const { problem, format, cases, remark } = writing;
  const samples = cases.filter(isSample);
  const others = cases.filter((testCase) => !isSample(testCase));
  const isScoring = problem.subtasks.length > 0;
  const sampleScoring =
    isScoring && format === "legacy" ? { accept_score: 0, range: "0 0", grader_flags: "first_error" } : {};
  const sample = samples.length > 0 ? [{ folder: "sample", cases: samples, scoring: sampleScoring }] : [];
  if (isScoring) return [...sample, ...scoredGroups(writing, others)];
  if (others.length === 0)
    remark("data/secret", "the format needs a secret case, so the samples are there too");
  const secret = others.length > 0 ? others : samples;
  // Legacy has arguments only for whole groups.
  const keyOf = ({ rules }: TestCase): string =>
    format === "legacy" ? JSON.stringify(argumentsOf(rules)) : "";
  const alike = [...groupBy(secret, keyOf).values()];
  const folderOf = (at: number): string =>
    alike.length > 1 ? `secret/${numbered(at, alike.length, "group")}` : "secret";
  return [...sample, ...alike.map((own, at) => ({ folder: folderOf(at), cases: own, scoring: {} }))];
}
