// Lays all subtasks out as the legacy version's folders. A group inherits what it does not say, so each says all.
import { join } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import type { SubtaskResult } from "../../core/results.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { Subtask } from "../../problem/problem.ts";
import { isPassFail } from "../../problem/worth.ts";
import { formatRange } from "../../verdict/grader.ts";
import { failedAndBlocked, outermost, rounded, type Scored } from "../../verdict/score.ts";
import {
  allOf,
  FORGIVING,
  isTree,
  passedEnds,
  subtasksIn,
  treeOf,
  upTo,
  type GroupTree,
} from "./legacy-tree.ts";
import {
  casesOf,
  isAllSamples,
  isOnlySamples,
  sampleGroup,
  UNSCORED,
  unscoredCases,
  type PlannedGroup,
} from "./plan-groups.ts";
import { putTool } from "./write-tool.ts";
import { numbered, type Writing } from "./writing.ts";

/** The outermost subtask, if all are one tree of the package's own shape: that is data/, over sample/ and secret/. */
function ownRoot(writing: Writing): Subtask | undefined {
  const { subtasks } = writing.problem;
  const [root, ...others] = outermost(subtasks, subtasks);
  const members = subtasksIn(writing, root);
  const hasSamples = writing.cases.some(isSample);
  const isOneGroup = (subtask: Subtask): boolean =>
    subtask.grader !== undefined &&
    subtask.needs.length + Object.keys(passedEnds(writing, subtask)).length === 0;
  const fits =
    others.length + casesOf(writing, root).length + unscoredCases(writing).length === 0 &&
    members.length === (hasSamples ? 2 : 1) &&
    [root, ...members].every(isOneGroup) &&
    (!hasSamples ||
      (isSample(writing.cases[0]) &&
        isAllSamples(writing, casesOf(writing, members[0])) &&
        !members[0].parts?.length));
  return fits ? root : undefined;
}

/** Whether the package has scores. Graders that give only a verdict need none. */
export function isScoring(writing: Writing): boolean {
  const { problem, format, scores } = writing;
  const { subtasks } = problem;
  if (subtasks.length === 0) return false;
  // Outside the package's own shape, the groups around them would forgive failures.
  const isOnlyGraded = format === "legacy" && subtasks.every(({ grader }) => grader) && ownRoot(writing);
  return !(isOnlyGraded && isPassFail(subtasks, scores.seen.flat()));
}

/** What makes legacy add up the subtasks, and leave out the samples. */
function framed(writing: Writing): GroupTree {
  const { subtasks } = writing.problem;
  const unscored = unscoredCases(writing);
  const members = [
    ...outermost(subtasks, subtasks)
      .filter((subtask) => !isOnlySamples(writing, subtask))
      .map((subtask) => treeOf(writing, subtask, false)),
    ...(unscored.length > 0 ? [allOf(UNSCORED, unscored, 0)] : []),
  ];
  const range = {
    low: rounded(sumOf(members, (each) => Math.min(0, each.range.low))),
    high: rounded(sumOf(members, (each) => each.range.high)),
  };
  writing.remark("subtasks", "legacy goes by the score, so it may accept a solution that fails some cases");
  const samples = sampleGroup(writing).map(({ folder, cases }) => ({
    name: folder,
    members: cases,
    flags: "first_error",
    range: upTo(0),
    worth: [0, 0] as const,
  }));
  const secret = { name: "secret", members, flags: `first_error ${FORGIVING}`, range };
  return { name: "data", members: [...samples, secret], flags: "ignore_sample", range };
}

/** Whether the package's graders accept a solution with these results. */
export function isAcceptedInLegacy(
  writing: Writing,
  cases: readonly Scored[],
  results: readonly SubtaskResult[],
): boolean {
  const { subtasks } = writing.problem;
  const { blocked } = failedAndBlocked(subtasks, cases);
  const accepted = new Set(cases.filter(({ verdict }) => verdict === "AC").map(({ name }) => name));
  const isAccepted = ({ name }: TestCase): boolean => accepted.has(name);
  const passes = (subtask: Subtask): boolean =>
    subtask.scoring === "sum" && !subtask.grader
      ? casesOf(writing, subtask).some(isAccepted)
      : results[subtasks.indexOf(subtask)].verdict === "AC";
  const unscored = unscoredCases(writing);
  return (
    (unscored.length > 0 && unscored.every(isAccepted)) ||
    outermost(subtasks, subtasks).some(
      (subtask) => !isOnlySamples(writing, subtask) && !blocked.has(subtask.name) && passes(subtask),
    )
  );
}

function refuseWhatLegacyLacks({ problem, scores }: Writing, tree: GroupTree, folder: string): void {
  const { flags, isCustom, acceptScore = 0, members } = tree;
  const { file } = problem;
  if (folder !== "" && !isCustom && flags.split(" ").includes("ignore_sample"))
    throw new UsageError(
      `A package may have ignore_sample only above the samples and all other cases, and the subtask "${tree.name}" has it elsewhere.\nRemove that flag.`,
      { file },
    );
  if (scores.mayScore && acceptScore < 0 && !members.every(isTree))
    throw new UsageError(
      `A checker's score cannot be below 0, and a case would need one of ${acceptScore} in the package.\nLet acceptScore and the range start at 0.`,
      { file },
    );
}

function groupsOf(writing: Writing, tree: GroupTree, folder: string, hasScores: boolean): PlannedGroup[] {
  const { members, flags, range, onReject = "continue", acceptScore = 0, rejectScore = 0, subtask } = tree;
  refuseWhatLegacyLacks(writing, tree, folder);
  const cases = members.filter((member): member is TestCase => !isTree(member));
  const scoring = {
    on_reject: onReject,
    grading: tree.isCustom ? "custom" : "default",
    grader_flags: flags,
    ...(hasScores && cases.length > 0 && { accept_score: acceptScore, reject_score: rejectScore }),
    ...(hasScores && { range: formatRange(range, " ") }),
  };
  const worth = hasScores && writing.scores.mayScore ? (tree.worth ?? [acceptScore]) : undefined;
  const nameAt = (at: number, { name }: GroupTree): string =>
    folder === "" ? ["secret", "sample"][members.length - 1 - at] : numbered(at, members.length, name);
  return [
    { folder, cases, scoring, worth, subtask, members: cases.length < members.length ? members : undefined },
    ...members.flatMap((member, at) =>
      isTree(member) ? groupsOf(writing, member, join(folder, nameAt(at, member)), hasScores) : [],
    ),
  ];
}

/** Also writes the grader program. */
export async function legacyGroups(writing: Writing): Promise<PlannedGroup[]> {
  const { subtasks, file } = writing.problem;
  const hasScores = isScoring(writing);
  const tools = subtasks.flatMap(({ grader }) => grader?.tool ?? []);
  if (tools.some(({ path }) => path !== tools[0].path))
    throw new UsageError(
      "A package has one grader program, and the subtasks have several.\nLet them differ only in args.",
      { file },
    );
  if (tools.length > 0) await putTool(writing, "graders/grader", tools[0], "grader");
  if (tools.length > 0 && !hasScores)
    writing.remark(
      "graders",
      "the format has them only in a scoring problem, so a strict tool refuses this one",
    );
  const root = ownRoot(writing);
  return groupsOf(writing, root ? treeOf(writing, root, false) : framed(writing), "", hasScores);
}
