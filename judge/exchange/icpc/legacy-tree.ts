// Makes of one subtask a tree of the legacy version's groups that gives the same score.
import type { ScoreRange } from "../../core/results.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Subtask } from "../../problem/problem.ts";
import { isPassFail, rangeOf } from "../../problem/worth.ts";
import { formatRange } from "../../verdict/grader.ts";
import { casesOf, partsOf, passesItsPart, withNeeds, type Worth } from "./plan-groups.ts";
import { legacyFlags, type Writing } from "./writing.ts";

/** A group with all that is below it. */
export interface GroupTree {
  readonly name: string;
  readonly members: readonly (GroupTree | TestCase)[];
  readonly flags: string;
  readonly range: ScoreRange;
  readonly onReject?: "break" | "continue";
  readonly isCustom?: boolean;
  /** Its second member counts only if its first is accepted. */
  readonly isGate?: boolean;
  /** Its score is the same whatever a solution does. */
  readonly isFixed?: boolean;
  readonly acceptScore?: number;
  readonly rejectScore?: number;
  /** By default it is `acceptScore`, with no bound. */
  readonly worth?: Worth;
  readonly subtask?: string;
}

export const FORGIVING = "accept_if_any_accepted";

export const upTo = (high: number): ScoreRange => ({ low: 0, high });
export const isTree = (member: GroupTree | TestCase): member is GroupTree => "members" in member;
export const casesIn = (member: GroupTree | TestCase): TestCase[] =>
  isTree(member) ? member.members.flatMap(casesIn) : [member];

export function subtasksIn({ problem }: Writing, { parts = [] }: Subtask): Subtask[] {
  return problem.subtasks.filter(({ name }) => parts.includes(name));
}

/** The worst case decides. */
export function allOf(name: string, members: readonly TestCase[], points: number): GroupTree {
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
function heldBy(tree: GroupTree, flags: "min" | "max", score: number): GroupTree {
  const fixed: GroupTree = {
    name: flags === "min" ? "at-most" : "at-least",
    members: casesIn(tree).slice(0, 1),
    flags: "always_accept",
    isFixed: true,
    acceptScore: score,
    rejectScore: score,
    worth: [score, score, score],
    range: { low: score, high: score },
  };
  const range = { ...tree.range, [flags === "min" ? "high" : "low"]: score };
  return { name: tree.name, members: [tree, fixed], flags, range };
}

/** A group that fails may lose its score, so a sum is accepted if any case is, unless a grader must see the failure. */
function sumTree(writing: Writing, subtask: Subtask, isGraded: boolean): GroupTree {
  const { name, points } = subtask;
  const verdict = isGraded ? "first_error" : FORGIVING;
  const isOpen = passesItsPart(writing, subtask);
  const rangeFor = (most: number): ScoreRange => upTo(isOpen ? Infinity : most);
  const parts = partsOf(writing, subtask).map((part): GroupTree => {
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
export function passedEnds({ problem, scores }: Writing, subtask: Subtask): Partial<ScoreRange> {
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

function gradedTree(writing: Writing, subtask: Subtask): GroupTree {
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
export function treeOf(writing: Writing, subtask: Subtask, isGraded: boolean): GroupTree {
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
  return { name, members, flags: "sum", onReject: "break", isGate: true, range, subtask: name };
}
