// The legacy version's tree of groups as subtasks with graders, for scoring that no plain list of subtasks can match.
import { dirname } from "node:path";
import { UsageError } from "../../core/errors.ts";
import type { ScoreRange } from "../../core/results.ts";
import {
  DEFAULT_GRADER_FLAGS,
  defaultGrader,
  forgivesFailure,
  formatRange,
  parseRange,
  scoreModeOf,
} from "../../verdict/grader.ts";
import { caseGlobs, withoutEmptyLists } from "../case-rules.ts";
import { mustRun } from "../package-programs.ts";
import { wordsOf } from "./format.ts";
import type { PackageCase, TestData } from "./read-data.ts";
import { takeTool, toolAt, type PackageTool } from "./read-tool.ts";
import type { IcpcReading } from "./reading.ts";
import { groupName, subfolders } from "./test-groups.ts";

/** A folder of data/, with the defaults filled in. */
export interface LegacyGroup {
  readonly folder: string;
  readonly cases: readonly PackageCase[];
  readonly groups: readonly LegacyGroup[];
  readonly isCustom: boolean;
  readonly flags: readonly string[];
  readonly onReject: "break" | "continue";
  readonly acceptScore: number;
  readonly rejectScore: number;
  readonly range: ScoreRange;
  /** The end of its range, where it has one. */
  readonly most: number | undefined;
}

/** A folder that is there only to give one case its validators' arguments counts as that case. */
function isOnlyForArguments(data: TestData, folder: string, cases: readonly PackageCase[]): boolean {
  const said = Object.entries(data.own(folder)).filter(([, value]) => value !== undefined);
  return (
    cases.length === 1 &&
    dirname(cases[0].path) === folder &&
    said.length > 0 &&
    said.every(([key]) => key.endsWith("_validator_args"))
  );
}

/** `usualScore` is that of an accepted case, unless the group says otherwise. */
export function legacyGroup(
  data: TestData,
  usualScore: number,
  folder = "data",
  cases = data.cases,
): LegacyGroup {
  const settings = data.inherited(folder);
  const isCustom = settings.grading === "custom";
  // The default grader passes over a word that it does not know, and ignore_sample is only for the root.
  const counts = (flag: string): boolean =>
    isCustom || (DEFAULT_GRADER_FLAGS.includes(flag) && (flag !== "ignore_sample" || folder === "data"));
  const range = parseRange(wordsOf(settings.range ?? "")) ?? { low: -Infinity, high: Infinity };
  const groups = [...subfolders(cases, folder)].filter(
    ([below, own]) => isCustom || folder === "data" || !isOnlyForArguments(data, below, own),
  );
  const inGroups = new Set(groups.flatMap(([, own]) => own));
  return {
    folder,
    cases: cases.filter((each) => !inGroups.has(each)),
    groups: groups.map(([below, own]) => legacyGroup(data, usualScore, below, own)),
    isCustom,
    flags: wordsOf(settings.grader_flags ?? "")
      .map((flag) => (flag === "no_errors" && !isCustom ? "worst_error" : flag))
      .filter(counts),
    onReject: settings.on_reject ?? "break",
    acceptScore: settings.accept_score ?? usualScore,
    rejectScore: settings.reject_score ?? 0,
    range,
    most: range.high < Infinity ? range.high : undefined,
  };
}

/** `isScored` says that the output validator gives each case its score. */
export function needsGraders(group: LegacyGroup, isScored: boolean): boolean {
  const { cases, groups, isCustom, flags, onReject, acceptScore, rejectScore, most } = group;
  const mode = cases.length + groups.length > 1 ? scoreModeOf(flags) : "min";
  const byCases =
    rejectScore !== 0 ||
    acceptScore < 0 ||
    (isScored && (most === undefined || mode === "avg" || (mode === "sum" && onReject === "break")));
  const byGroups =
    (mode !== "sum" && !flags.includes("ignore_sample")) ||
    (onReject === "break" &&
      (flags.includes("ignore_sample") || groups.slice(0, -1).some((inner) => mayForgive(inner))));
  return (
    isCustom ||
    mode === "max" ||
    (cases.length > 0 && byCases) ||
    (cases.length + groups.length > 1 && groups.length > 0 && byGroups) ||
    groups.some((inner) => needsGraders(inner, isScored))
  );
}

/** Whether the verdict of a pass-fail problem can be another than that of its cases. */
export function changesVerdict(group: LegacyGroup): boolean {
  return group.isCustom || forgivesFailure(group.flags) || group.groups.some(changesVerdict);
}

function mayForgive({ flags, groups }: LegacyGroup): boolean {
  return forgivesFailure(flags) || groups.some(mayForgive);
}

/** The score of a solution that passes everything; undefined if that cannot be told without running anything. */
export function fullScoreOf(group: LegacyGroup, isScored: boolean): number | undefined {
  const { cases, groups, isCustom, flags, acceptScore, most } = group;
  const scores = [
    ...cases.map(() => (isScored ? undefined : acceptScore)),
    ...groups.map((inner) => fullScoreOf(inner, isScored)),
  ];
  const known = scores.filter((score) => score !== undefined);
  if (isCustom || known.length < scores.length) return most;
  const best = known.map((score) => ({ verdict: "AC" as const, score }));
  // A group with a custom grader may have only inherited its range, and so seem worth more than it is.
  return Math.min(defaultGrader(flags, best).score, most ?? Infinity);
}

async function customGrader(reading: IcpcReading): Promise<PackageTool> {
  const paths = reading.tree.children("graders");
  if (paths.length !== 1)
    throw new UsageError(
      `grading: custom needs one program in graders/, and the package has ${paths.join(" and ") || "none"}.\nScores depend on it, so nothing is imported.`,
    );
  await mustRun(reading.services, paths[0], toolAt(reading, paths[0]), "Scores");
  const { run, scripts } = takeTool(reading, paths[0]);
  return { run, scripts };
}

/** Each subtask comes after those that it is made of. */
export async function gradedSubtasks(
  reading: IcpcReading,
  data: TestData,
  root: LegacyGroup,
  isScored: boolean,
): Promise<{ name: string }[]> {
  const flatten = (group: LegacyGroup): LegacyGroup[] => [...group.groups.flatMap(flatten), group];
  const all = flatten(root);
  const program = all.some(({ isCustom }) => isCustom) ? await customGrader(reading) : undefined;
  return all.map((group) => {
    const { folder, cases, groups, isCustom, flags, onReject } = group;
    // The format gives a pass-fail problem no scores, whatever its groups say.
    const { acceptScore, rejectScore } = reading.isScoring ? group : { acceptScore: 0, rejectScore: 0 };
    const range = reading.isScoring ? formatRange(group.range, "..") : undefined;
    const scores = cases.length > 0 && {
      acceptScore: acceptScore === 1 ? undefined : acceptScore,
      rejectScore: rejectScore === 0 ? undefined : rejectScore,
    };
    return {
      name: groupName(folder),
      points: reading.isScoring ? Math.max(0, fullScoreOf(group, isScored) ?? 0) : 0,
      ...withoutEmptyLists({
        cases: caseGlobs(cases, data.cases),
        of: groups.map((inner) => groupName(inner.folder)),
      }),
      grader: withoutEmptyLists({ ...(isCustom && program), args: flags, onReject, ...scores, range }),
    };
  });
}
