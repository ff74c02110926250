// Subtasks with graders, as the legacy version's tree of groups.
import { join } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { isSample } from "../../grade/test-case.ts";
import type { Problem, Subtask } from "../../problem/problem.ts";
import { isPassFail, rangeOf } from "../../problem/worth.ts";
import { formatRange } from "../../verdict/grader.ts";
import { outermost, totalPoints } from "../../verdict/score.ts";
import {
  casesOf,
  graderInCurrent,
  isAllSamples,
  legacyFrame,
  legacyGroup,
  partsOf,
  sampleGroup,
  unscoredPart,
  type Part,
  type PlannedGroup,
} from "./plan-groups.ts";
import { putTool } from "./write-tool.ts";
import { legacyFlags, numbered, type Writing } from "./writing.ts";

/** Version 2025-09 has no graders. */
export function needsLegacy({ subtasks }: Problem): boolean {
  return subtasks.some((subtask) => subtask.grader && !graderInCurrent(subtasks, subtask));
}

/** Whether the package has scores. Graders that give only a verdict need none. */
export function isScoring(writing: Writing): boolean {
  const { problem, format, givesPoints } = writing;
  const { subtasks } = problem;
  // Outside the package's own shape, the groups around them would forgive failures.
  const isOnlyGraded =
    format === "legacy" &&
    subtasks.length > 0 &&
    subtasks.every(({ grader }) => grader) &&
    ownShape(writing, outermost(subtasks, subtasks)) !== undefined;
  return subtasks.length > 0 && !(isOnlyGraded && !givesPoints && isPassFail(subtasks, []));
}

function membersOf({ problem }: Writing, { parts = [] }: Subtask): Subtask[] {
  return problem.subtasks.filter(({ name }) => parts.includes(name));
}

function gradedGroup(writing: Writing, subtask: Subtask, folder: string): PlannedGroup {
  const { name, needs, grader } = subtask;
  const { tool, args, onReject, acceptScore, rejectScore } = grader!;
  if (needs.length > 0)
    writing.remark(`subtask ${name}`, "legacy cannot make a grader depend on other subtasks");
  const scoring = {
    on_reject: onReject,
    grading: tool ? "custom" : "default",
    grader_flags: legacyFlags(writing, args) ?? "",
    ...(isScoring(writing) && {
      accept_score: acceptScore,
      reject_score: rejectScore,
      range: formatRange(rangeOf(writing.problem.subtasks, subtask, false), " "),
    }),
  };
  return { folder, cases: casesOf(writing, subtask), subtask: name, scoring };
}

/** Each subtask in a folder of its own below this one. */
function groupsBelow(
  writing: Writing,
  subtasks: readonly Subtask[],
  folder: string,
  more: readonly Part[] = [],
): PlannedGroup[] {
  const plain = writing.problem.subtasks
    .filter(({ grader }) => !grader)
    .flatMap((each) => partsOf(writing, each));
  const members = [
    ...subtasks.flatMap<Subtask | Part>((each) => (each.grader ? each : partsOf(writing, each))),
    ...more,
  ];
  return members.flatMap((member, at) => {
    const own = join(folder, numbered(at, members.length, member.name));
    if ("grader" in member) return tree(writing, member, own);
    const group = legacyGroup(writing, plain, member, own);
    return { ...group, scoring: { grading: "default", reject_score: 0, ...group.scoring } };
  });
}

function tree(writing: Writing, subtask: Subtask, folder: string): PlannedGroup[] {
  return [
    gradedGroup(writing, subtask, folder),
    ...groupsBelow(writing, membersOf(writing, subtask), folder),
  ];
}

/** The subtasks that stand for data/sample and data/secret, if all are one tree of the package's own shape. */
function ownShape(writing: Writing, [root, ...others]: readonly Subtask[]): [string, Subtask][] | undefined {
  const members = membersOf(writing, root);
  const folders = writing.cases.some(isSample) ? ["sample", "secret"] : ["secret"];
  const fits =
    others.length + casesOf(writing, root).length + unscoredPart(writing).length === 0 &&
    members.length === folders.length &&
    members.every(({ grader }) => grader) &&
    (folders.length === 1 ||
      (isAllSamples(writing, casesOf(writing, members[0])) && !members[0].parts?.length));
  return fits ? folders.map((folder, at) => [folder, members[at]]) : undefined;
}

/** Also writes the grader program. */
export async function gradedGroups(writing: Writing): Promise<PlannedGroup[]> {
  const { subtasks, file } = writing.problem;
  const tools = subtasks.flatMap(({ grader }) => grader?.tool ?? []);
  if (tools.some(({ path }) => path !== tools[0].path))
    throw new UsageError(
      "A package has one grader program, and the subtasks have several.\nLet them differ only in args.",
      { file },
    );
  if (tools.length > 0) await putTool(writing, "graders/grader", tools[0], "grader");
  const roots = outermost(subtasks, subtasks);
  const shape = ownShape(writing, roots);
  if (shape)
    return [
      gradedGroup(writing, roots[0], ""),
      ...shape.flatMap(([folder, each]) => tree(writing, each, folder)),
    ];
  const isUnbounded = roots.some(({ grader, points }) => grader && points === 0);
  return [
    ...sampleGroup(writing),
    ...legacyFrame(isUnbounded ? Infinity : totalPoints(roots)),
    ...groupsBelow(writing, roots, "secret", unscoredPart(writing)),
  ];
}
