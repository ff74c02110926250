// Lays subtasks out as groups that DOMjudge 10 scores as the judge does. It reads legacy's keys, but in its own way:
// a group inherits nothing, has either groups or cases, and earns its accept_score once and not for each case.
// A case that fails adds no 0 to its group's scores. So wherever single cases count, each is a group of its own.
import { join } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import { scoreModeOf } from "../../verdict/grader.ts";
import { outermost, rounded } from "../../verdict/score.ts";
import { allOf, casesIn, isTree, treeOf, type GroupTree } from "../icpc/legacy-tree.ts";
import { isOnlySamples, UNSCORED, unscoredCases, type PlannedGroup } from "../icpc/plan-groups.ts";
import { numbered, type Writing } from "../icpc/writing.ts";

export interface ScoredGroups {
  readonly groups: readonly PlannedGroup[];
  readonly countsSamples: boolean;
}

const IGNORE_SAMPLE = "ignore_sample";

const ignoresSample = ({ flags }: GroupTree): boolean => flags.split(" ").includes(IGNORE_SAMPLE);
const modeOf = (tree: GroupTree): string => (tree.isGate ? "min" : scoreModeOf(tree.flags.split(" ")));
const countedIn = (tree: GroupTree): GroupTree["members"] =>
  ignoresSample(tree) ? tree.members.slice(-1) : tree.members;

function givesScore(tree: GroupTree): boolean {
  return tree.members.some((member) => (isTree(member) ? givesScore(member) : tree.acceptScore));
}

/** What DOMjudge lacks to give the same score, if anything. */
function lackIn(writing: Writing, tree: GroupTree): string | undefined {
  const { name, members, isCustom, isGate, isFixed, onReject, acceptScore = 0, rejectScore = 0 } = tree;
  if (isCustom) return `it runs no grader program, as ${name} has`;
  if (isFixed) return "it cannot hold a score to a range";
  if (acceptScore < 0 || rejectScore !== 0)
    return `it gives no score below 0, and none to a failed case, as ${name} does`;
  if (isGate && tree.range.high === Infinity) return `it cannot let ${name}, which has no top, need another`;
  const counted = countedIn(tree);
  const stops = onReject === "break" && !isGate && modeOf(tree) !== "min" && counted.length > 1;
  if (stops && (givesScore(tree) || writing.scores.mayGivePoints))
    return `it does not stop counting at the first failure, as ${name} does`;
  if (!members.slice(0, -counted.length).flatMap(casesIn).every(isSample))
    return `it can ignore only the samples, and ${name} ignores other cases`;
  return counted
    .filter(isTree)
    .map((member) => lackIn(writing, member))
    .find((lack) => lack !== undefined);
}

/** The cases earn `score` if all are accepted. */
function wholeGroup(folder: string, cases: readonly TestCase[], score: number): PlannedGroup {
  return { folder, cases, scoring: { on_reject: "break", grader_flags: "min", accept_score: score } };
}

function groupsOf(writing: Writing, tree: GroupTree, folder: string, scale: number): PlannedGroup[] {
  const { isGate, acceptScore = 0, worth = [acceptScore] } = tree;
  const { mayScore } = writing.scores;
  const members = countedIn(tree);
  const mode = modeOf(tree);
  const isWorthless = acceptScore === 0 && worth[1] === 0;
  if (!members.some(isTree) && (isWorthless || (mode === "min" && !mayScore)))
    return [wholeGroup(folder, casesIn(tree), acceptScore * scale)];
  const inner = members.flatMap((member, at): PlannedGroup[] => {
    const own = join(folder, numbered(at, members.length, member.name.replace(/^.*\//, "")));
    if (isGate && at === 0) return [wholeGroup(own, casesIn(member), tree.range.high * scale)];
    if (isTree(member)) return groupsOf(writing, member, own, scale);
    const [whole, most, least] = worth.map((each) => each && each * scale);
    const group = wholeGroup(own, [member], acceptScore * scale);
    return [mayScore ? { ...group, worth: [whole!, most, least] } : group];
  });
  return [{ folder, cases: [], scoring: { on_reject: "continue", grader_flags: mode } }, ...inner];
}

/** Gives the groups, or why there can be none. `points` is what a contest makes the problem worth. */
export function scoredGroups(writing: Writing, points: number | undefined): ScoredGroups | string {
  const { problem, cases, scores, remark } = writing;
  const { subtasks } = problem;
  const unscored = unscoredCases(writing);
  const trees = [
    ...outermost(subtasks, subtasks)
      .filter((subtask) => !isOnlySamples(writing, subtask))
      .map((subtask) => treeOf(writing, subtask, false)),
    ...(unscored.length > 0 ? [allOf(UNSCORED, unscored, 0)] : []),
  ];
  const total = rounded(sumOf(trees, ({ range }) => range.high));
  const secret: GroupTree = { name: "secret", members: trees, flags: "sum", range: { low: 0, high: total } };
  const lack = lackIn(writing, secret);
  if (lack !== undefined) return lack;
  const canScale = !scores.mayGivePoints && total > 0 && total < Infinity;
  if (points !== undefined && points !== total && !canScale)
    remark("points", `the problem's own scores cannot be scaled, so it is not worth ${points} there`);
  const top = canScale ? (points ?? total) : total;
  const samples = cases.filter(isSample);
  const countsSamples = !trees.some(ignoresSample);
  const scoring = {
    on_reject: "continue",
    grader_flags: countsSamples ? "sum" : `sum ${IGNORE_SAMPLE}`,
    range: top < Infinity ? `0 ${top}` : undefined,
  };
  const groups = [
    { folder: "", cases: [], scoring },
    ...(samples.length > 0 ? [wholeGroup("sample", samples, 0)] : []),
    ...groupsOf(writing, secret, "secret", canScale ? top / total : 1),
  ];
  return { groups, countsSamples };
}
