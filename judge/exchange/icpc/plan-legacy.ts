// Lays subtasks out as the legacy version's tree of groups. A group inherits what it does not say, so each says all.
import { join } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import type { ScoreRange, SubtaskResult } from "../../core/results.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { Subtask } from "../../problem/problem.ts";
import { isPassFail, rangeOf } from "../../problem/worth.ts";
import { formatRange } from "../../verdict/grader.ts";
import { failedAndBlocked, outermost, rounded, type Scored } from "../../verdict/score.ts";
import {
  casesOf,
  isAllSamples,
  isOnlySamples,
  partsOf,
  passesItsPart,
  sampleGroup,
  UNSCORED,
  unscoredCases,
  withNeeds,
  type PlannedGroup,
  type Worth,
} from "./plan-groups.ts";
import { putTool } from "./write-tool.ts";
import { legacyFlags, numbered, type Writing } from "./writing.ts";

/** A group with all that is below it. */
interface Tree {
  readonly name: string;
  readonly members: readonly (Tree | TestCase)[];
  readonly flags: string;
  readonly range: ScoreRange;
  readonly onReject?: "break" | "continue";
  readonly isCustom?: boolean;
  readonly acceptScore?: number;
  readonly rejectScore?: number;
  /** By default it is `acceptScore`, with no bound. */
  readonly worth?: Worth;
  readonly subtask?: string;
}

const FORGIVING = "accept_if_any_accepted";

const upTo = (high: number): ScoreRange => ({ low: 0, high });
const isTree = (member: Tree | TestCase): member is Tree => "members" in member;
const casesIn = (member: Tree | TestCase): TestCase[] =>
  isTree(member) ? member.members.flatMap(casesIn) : [member];

function subtasksIn({ problem }: Writing, { parts = [] }: Subtask): Subtask[] {
  return problem.subtasks.filter(({ name }) => parts.includes(name));
}

/** The worst case decides. */
function allOf(name: string, members: readonly TestCase[], points: number): Tree {
  const range = upTo(points);
  return {
    name,
    members,
    flags: "min",
    onReject: "break",
    acceptScore: points,
    worth: [points, points],
    range,
  };
}

/** A score outside a range is an error in the format. The least or the greatest of it and a fixed score is held to that. */
function heldBy(tree: Tree, flags: "min" | "max", score: number): Tree {
  const fixed: Tree = {
    name: flags === "min" ? "at-most" : "at-least",
    members: casesIn(tree).slice(0, 1),
    flags: "always_accept",
    acceptScore: score,
    rejectScore: score,
    worth: [score, score, score],
    range: { low: score, high: score },
  };
  const range = { ...tree.range, [flags === "min" ? "high" : "low"]: score };
  return { name: tree.name, members: [tree, fixed], flags, range };
}

/** A group that fails may lose its score, so a sum is accepted if any case is, unless a grader must see the failure. */
function sumTree(writing: Writing, subtask: Subtask, isGraded: boolean): Tree {
  const { name, points } = subtask;
  const verdict = isGraded ? "first_error" : FORGIVING;
  const isOpen = passesItsPart(writing, subtask);
  const rangeFor = (most: number): ScoreRange => upTo(isOpen ? Infinity : most);
  const parts = partsOf(writing, subtask).map((part): Tree => {
    const each = part.points / part.cases.length;
    // The mean of whole numbers is plainer than the sum of their fractions.
    const [mode, acceptScore] = writing.scores.mayScore ? ["sum", each] : ["avg", part.points];
    return {
      name: part.name,
      members: part.cases,
      flags: `${mode} ${verdict}`,
      acceptScore,
      worth: isOpen ? [each] : [each, each],
      range: rangeFor(part.points),
    };
  });
  const whole =
    parts.length === 1
      ? parts[0]
      : { name, members: parts, flags: `sum ${verdict}`, range: rangeFor(points) };
  return isOpen ? heldBy(whole, "min", points) : whole;
}

/** The ends of a grader's range that its scores are known to pass. */
function passedEnds({ problem, scores }: Writing, subtask: Subtask): Partial<ScoreRange> {
  const { subtasks } = problem;
  // The format gives a pass-fail problem no scores.
  if (isPassFail(subtasks, scores.seen.flat())) return {};
  const { low, high } = rangeOf(subtasks, subtask, false);
  const reach = scores.reach.get(subtask.name) ?? upTo(0);
  return {
    // A failure is never raised above 0.
    ...(reach.low < Math.min(0, low) && { low: Math.min(0, low) }),
    ...(reach.high > high && { high }),
  };
}

function gradedTree(writing: Writing, subtask: Subtask): Tree {
  const { problem, cases, scores, remark } = writing;
  const { name, grader } = subtask;
  const { tool, args, onReject, acceptScore, rejectScore } = grader!;
  const places = new Map(cases.map((each, at) => [each, at]));
  // A part stands where its first case does.
  const placeOf = (member: TestCase | Subtask): number =>
    "input" in member
      ? places.get(member)!
      : Math.min(...[...casesOf(writing, member).slice(0, 1), ...subtasksIn(writing, member)].map(placeOf));
  const members = [...casesOf(writing, subtask), ...subtasksIn(writing, subtask)]
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .map((member) => ("input" in member ? member : treeOf(writing, member, true)));
  const passed = passedEnds(writing, subtask);
  const own = rangeOf(problem.subtasks, subtask, false);
  const range = {
    low: passed.low === undefined ? own.low : -Infinity,
    high: passed.high === undefined ? own.high : Infinity,
  };
  const isOpenEnded = tool !== undefined || scores.mayGivePoints;
  if (range.low > 0 || (isOpenEnded && range.high < Infinity))
    remark(
      `subtask ${name}`,
      `a score outside ${formatRange(range, "..")} is an error in the package, and is not held to that range`,
    );
  const flags = legacyFlags(writing, args) ?? "";
  const tree = {
    name,
    members,
    flags,
    range,
    onReject,
    acceptScore,
    rejectScore,
    isCustom: tool !== undefined,
  };
  const below = passed.high === undefined ? tree : heldBy(tree, "min", passed.high);
  return passed.low === undefined ? below : heldBy(below, "max", passed.low);
}

/** `isGraded` says that it is a part of a subtask with a grader. */
function treeOf(writing: Writing, subtask: Subtask, isGraded: boolean): Tree {
  const { name, points, scoring, grader, needs } = subtask;
  const needed = withNeeds(writing, needs).map((each) => each.name);
  const casesOfAny = (names: readonly string[]): TestCase[] =>
    writing.cases.filter(({ subtasks = [] }) => subtasks.some((each) => names.includes(each)));
  if (isGraded && needs.length > 0)
    writing.remark(
      `subtask ${name}`,
      "if a subtask that it needs fails, the grader above it is told that it failed too",
    );
  // The version has no dependencies, but a group that holds the cases of those that it needs comes to the same.
  if (!grader && scoring === "all" && !writing.scores.mayScore)
    return { ...allOf(name, casesOfAny([name, ...needed]), points), subtask: name };
  const own = grader
    ? gradedTree(writing, subtask)
    : scoring === "sum"
      ? sumTree(writing, subtask, isGraded)
      : allOf(name, casesOf(writing, subtask), points);
  if (needs.length === 0) return { ...own, subtask: name };
  // Where their scores would count, they come first for no points, and a failure there ends the judging.
  const members = [allOf("needed", casesOfAny(needed), 0), own];
  const range = { ...own.range, low: Math.min(0, own.range.low) };
  return { name, members, flags: "sum", onReject: "break", range, subtask: name };
}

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
function framed(writing: Writing): Tree {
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

function refuseWhatLegacyLacks({ problem, scores }: Writing, tree: Tree, folder: string): void {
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

function groupsOf(writing: Writing, tree: Tree, folder: string, hasScores: boolean): PlannedGroup[] {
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
  const nameAt = (at: number, { name }: Tree): string =>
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
