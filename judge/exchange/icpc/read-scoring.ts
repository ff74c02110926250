// A package scores a tree of groups; the judge adds up a list of subtasks.
import { dirname } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import { totalPoints } from "../../verdict/score.ts";
import { wordsOf } from "./format.ts";
import { caseGlobs, type PackageCase, type TestData } from "./read-data.ts";
import type { Reading } from "./reading.ts";

interface Part {
  readonly folder: string;
  readonly points: number;
  readonly cases: readonly PackageCase[];
  readonly scoring: "all" | "sum";
  /** The folders of other parts. */
  readonly needs: readonly string[];
}

const SAMPLE = "data/sample";
const SECRET = "data/secret";

const nameOf = (folder: string): string => folder.replace(/^data\/(secret\/)?/, "");
const within = (cases: readonly PackageCase[], folder: string): PackageCase[] =>
  cases.filter(({ path }) => path.startsWith(`${folder}/`));

function subfolders(cases: readonly PackageCase[], folder: string): Map<string, PackageCase[]> {
  const deeper = within(cases, folder).filter(({ path }) => dirname(path) !== folder);
  return groupBy(deeper, ({ path }) => path.slice(0, path.indexOf("/", folder.length + 1)));
}

function legacyParts(
  reading: Reading,
  data: TestData,
  folder: string,
  cases: readonly PackageCase[],
): Part[] {
  const {
    on_reject: onReject = "break",
    accept_score: each = 1,
    grader_flags: flags = "",
    grading,
    range = "",
  } = data.inherited(folder);
  const mode = wordsOf(flags).findLast((word) => ["sum", "avg", "min", "max"].includes(word)) ?? "sum";
  const isScored = reading.validation.includes("score");
  const ignoresSample = folder === "data" && wordsOf(flags).includes("ignore_sample");
  const direct = cases.filter(({ path }) => dirname(path) === folder);
  const inner = [...subfolders(cases, folder)].filter(([below]) => !(ignoresSample && below === SAMPLE));
  const groups = inner.map(([below, own]) => legacyParts(reading, data, below, own));
  if (grading === "custom" || mode === "max" || (mode === "avg" && (isScored || groups.length > 0)))
    reading.remark(
      folder,
      `its ${grading === "custom" ? "custom grader" : `score by ${mode}`} has no counterpart, so scores may differ`,
    );
  if (direct.length > 0) {
    const most = isScored ? parseDecimal(wordsOf(range)[1] ?? "") : undefined;
    if (isScored && most === undefined)
      reading.remark(folder, "its range has no end, so its score is capped by accept_score");
    const points = Math.max(0, most ?? (mode === "sum" ? each * direct.length : each));
    const scoring = mode !== "min" && (onReject === "continue" || isScored) ? "sum" : "all";
    groups.unshift([{ folder, points, cases: direct, scoring, needs: [] }]);
  }
  if (mode === "min" && groups.length > 1) {
    const points = Math.min(...groups.map((parts) => totalPoints(parts)));
    return [
      { folder, points, cases: groups.flat().flatMap((part) => part.cases), scoring: "all", needs: [] },
    ];
  }
  // Under break, a group that fails keeps those after it from being judged.
  return groups.flatMap((parts, at) => {
    const earlier = onReject === "break" && at > 0 ? groups[at - 1].map((part) => part.folder) : [];
    return parts.map((part) => ({ ...part, needs: [...part.needs, ...earlier] }));
  });
}

function currentParts({ remark, tree }: Reading, { cases, own }: TestData): Part[] {
  const required = (folder: string): string[] =>
    [own(folder).require_pass ?? []].flat().map((name) => `data/${name}`);
  const part = (folder: string, points: number, aggregation: string | undefined): Part => ({
    folder,
    points,
    cases: within(cases, folder),
    scoring: aggregation === "sum" ? "sum" : "all",
    needs: [...new Set([...required(SECRET), ...required(folder)])],
  });
  const { max_score: total = 100, score_aggregation: aggregation = "sum" } = own(SECRET);
  const folders = [...subfolders(cases, SECRET).keys()];
  const isGrouped = folders.some(
    (folder) => tree.has(`${folder}/test_group.yaml`) || own(folder).max_score !== undefined,
  );
  const groups = folders.map((folder) =>
    part(folder, own(folder).max_score ?? Infinity, own(folder).score_aggregation),
  );
  const least = isGrouped && aggregation === "min" ? Math.min(...groups.map(({ points }) => points)) : total;
  const parts = isGrouped && aggregation === "sum" ? groups : [part(SECRET, least, aggregation)];
  if (parts.some(({ points }) => points === Infinity)) {
    remark(
      SECRET,
      "a score without a bound makes no subtask; the validator's scores are added up over all cases, samples too",
    );
    return [];
  }
  const sample = parts.some(({ needs }) => needs.includes(SAMPLE))
    ? [{ ...part(SAMPLE, 0, undefined), needs: [] }]
    : [];
  const all = [...sample, ...parts].filter((each) => each.cases.length > 0);
  const exists = (folder: string): boolean => all.some((each) => each.folder === folder);
  const unknown = all.flatMap(({ needs }) => needs).find((folder) => folder !== SAMPLE && !exists(folder));
  if (unknown !== undefined)
    throw new UsageError(
      `require_pass names ${unknown}, which is no group.\nMend the package's test_group.yaml.`,
    );
  return all.map((each) => ({ ...each, needs: each.needs.filter(exists) }));
}

/** problem.yaml's `subtasks`. */
export function readSubtasks(reading: Reading, data: TestData): { points: number }[] {
  if (!reading.isScoring) return [];
  const hasLegacyKeys = data.cases.some(
    ({ settings }) => (settings.grader_flags ?? settings.accept_score) !== undefined,
  );
  const parts =
    reading.format === "legacy" || hasLegacyKeys
      ? legacyParts(reading, data, "data", data.cases)
      : currentParts(reading, data);
  const names = data.cases.map(({ name }) => name);
  return parts.map(({ folder, points, cases, scoring, needs }) => ({
    name: nameOf(folder),
    points,
    cases: caseGlobs(cases, names),
    scoring: scoring === "sum" ? scoring : undefined,
    needs: needs.length > 0 ? needs.map(nameOf) : undefined,
  }));
}
