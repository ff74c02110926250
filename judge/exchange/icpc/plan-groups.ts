// Subtasks overlap, and a package's groups do not: a case is written once for each group that it is in.
import { groupBy, sumOf } from "../../core/collections.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { Subtask } from "../../problem/problem.ts";
import { rounded } from "../../verdict/score.ts";
import type { Validators } from "./write-validators.ts";
import { numbered, type Writing } from "./writing.ts";

/** What a whole share of a case earns, and what its score is held to. */
export type Worth = readonly [whole: number, most?: number, least?: number];

export interface PlannedGroup {
  /** The path starts below data/. */
  readonly folder: string;
  readonly cases: readonly TestCase[];
  /** What its YAML file says of scoring. */
  readonly scoring: object;
  /** It is set where the output validator gives its cases their scores. */
  readonly worth?: Worth;
  /** Where it has both cases and groups below it, this gives their order. */
  readonly members?: readonly object[];
  /** The subtask whose score is this group's. */
  readonly subtask?: string;
}

/** As much of a subtask as is worth the same in each case. */
export interface SubtaskPart {
  readonly name: string;
  readonly points: number;
  readonly cases: readonly TestCase[];
}

export const UNSCORED = "unscored";

export function casesOf({ cases }: Writing, { name }: Subtask): TestCase[] {
  return cases.filter(({ subtasks }) => subtasks?.includes(name));
}

/** The cases that are in no subtask are still judged. */
export function unscoredCases({ cases }: Writing): TestCase[] {
  return cases.filter((testCase) => !isSample(testCase) && testCase.subtasks?.length === 0);
}

export function isAllSamples({ cases }: Writing, own: readonly TestCase[]): boolean {
  return own.length > 0 && own.every(isSample) && own.length === cases.filter(isSample).length;
}

/** Whether data/sample says all that there is to say of it. */
export function isOnlySamples(writing: Writing, subtask: Subtask): boolean {
  const { points, needs, grader } = subtask;
  const isAlone = writing.problem.subtasks.length === 1;
  return (
    points === 0 &&
    needs.length === 0 &&
    !grader &&
    !isAlone &&
    isAllSamples(writing, casesOf(writing, subtask))
  );
}

/** These subtasks and all that they need, each after what it needs. */
export function withNeeds({ problem }: Writing, names: readonly string[]): Subtask[] {
  const ordered = new Set<Subtask>();
  const visit = (name: string): void => {
    const subtask = problem.subtasks.find((each) => each.name === name)!;
    if (ordered.has(subtask)) return;
    subtask.needs.forEach(visit);
    ordered.add(subtask);
  };
  names.forEach(visit);
  return [...ordered];
}

/** Splits a subtask with `scoring: sum`. It is the running total that is rounded, so that the parts add up to the whole. */
export function partsOf(writing: Writing, subtask: Subtask, round = rounded): SubtaskPart[] {
  const { name, points, weightOf = (): number => 1 } = subtask;
  const alike = [...groupBy(casesOf(writing, subtask), (each) => weightOf(each.name))];
  const weightUpTo = (end: number): number =>
    sumOf(alike.slice(0, end), ([weight, own]) => weight * own.length);
  const upTo = (end: number): number => round((points * weightUpTo(end)) / (weightUpTo(alike.length) || 1));
  return alike.map(([, cases], at) => ({
    name: alike.length > 1 ? `${name}-${at + 1}` : name,
    points: rounded(upTo(at + 1) - upTo(at)),
    cases,
  }));
}

/**
 * Whether a checker gave one of the problem's solutions more points on a case than that case's part of a sum. The format
 * cannot hold a sum to its points, so if none did, each case is held to its part.
 */
export function passesItsPart(writing: Writing, subtask: Subtask): boolean {
  const { scores, remark } = writing;
  const parts = partsOf(writing, subtask);
  const worth = new Map(
    parts.flatMap(({ points, cases }) => cases.map(({ name }) => [name, points / cases.length])),
  );
  if (!scores.mayGivePoints || worth.size === 1) return false;
  if (scores.seen.flat().some(({ name, points = 0 }) => points > (worth.get(name) ?? Infinity) + 1e-6))
    return true;
  const limits = parts.map(({ points, cases }) => rounded(points / cases.length));
  remark(
    `subtask ${subtask.name}`,
    `a checker's points for one case are cut to that case's part, which is ${limits.join(" or ")}`,
  );
  return false;
}

export function sampleGroup({ cases }: Writing): PlannedGroup[] {
  const samples = cases.filter(isSample);
  return samples.length > 0 ? [{ folder: "sample", cases: samples, scoring: {} }] : [];
}

/** Gives the groups of a problem with no subtasks. */
export function passFailGroups(writing: Writing, { argumentsOf }: Validators): PlannedGroup[] {
  const { format, cases, remark } = writing;
  const others = cases.filter((testCase) => !isSample(testCase));
  if (others.length === 0)
    remark("data/secret", "the format needs a secret case, so the samples are there too");
  const secret = others.length > 0 ? others : cases;
  // Legacy has arguments only for whole groups.
  const keyOf = ({ rules }: TestCase): string =>
    format === "legacy" ? JSON.stringify(argumentsOf(rules)) : "";
  const alike = [...groupBy(secret, keyOf).values()];
  const folderOf = (at: number): string =>
    alike.length > 1 ? `secret/${numbered(at, alike.length, "group")}` : "secret";
  return [
    ...sampleGroup(writing),
    ...alike.map((own, at) => ({ folder: folderOf(at), cases: own, scoring: {} })),
  ];
}
