// Lays subtasks out as version 2025-09's one row of groups.
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import type { Problem, Subtask } from "../../problem/problem.ts";
import { rangeOf } from "../../problem/worth.ts";
import { earnedIn, rounded, totalPoints } from "../../verdict/score.ts";
import {
  casesOf,
  isOnlySamples,
  partsOf,
  passesItsPart,
  sampleGroup,
  UNSCORED,
  unscoredCases,
  withNeeds,
  type SubtaskPart,
  type PlannedGroup,
  type Worth,
} from "./plan-groups.ts";
import { numbered, type Writing } from "./writing.ts";

/** Its points are Infinity where it has no bound. */
interface ScoredGroup extends SubtaskPart {
  readonly aggregation: "pass-fail" | "sum" | "min";
  readonly worth?: Worth;
  readonly of?: Subtask;
}

/** The two uses of a grader that the version has words for: a score with no bound, and the least of all groups. */
function graderInCurrent(subtasks: readonly Subtask[], subtask: Subtask): "unbounded" | "least" | undefined {
  const { grader, parts = [], globs, bounds, needs } = subtask;
  if (!grader || grader.tool || grader.acceptScore < 0 || grader.rejectScore !== 0) return undefined;
  const mode = grader.args.join() || "sum";
  const { low, high } = rangeOf(subtasks, subtask, false);
  const isWhole = mode === "min" || (mode === "sum" && grader.onReject === "continue");
  if (!isWhole || low > 0) return undefined;
  if (parts.length === 0) return high === Infinity ? "unbounded" : undefined;
  const members = subtasks.filter(({ name }) => parts.includes(name));
  const most = Math.min(...members.map((each) => (each.grader ? Infinity : each.points)));
  const fits =
    mode === "min" &&
    globs.length + needs.length === 0 &&
    !bounds &&
    high >= most &&
    members.every(({ weightOf }) => !weightOf) &&
    subtasks.every((each) => each === subtask || members.includes(each) || !(each.grader || each.points));
  return fits ? "least" : undefined;
}

export function needsLegacy({ subtasks }: Problem): boolean {
  return subtasks.some((subtask) => subtask.grader && !graderInCurrent(subtasks, subtask));
}

function refusal({ problem }: Writing, { place }: Subtask, cause: string): UsageError {
  const advice = problem.checking.passes > 1 ? "Change how it is scored." : "Export it with --format legacy.";
  return new UsageError(`${cause}, so scores would differ.\n${advice}`, place);
}

/** A case's score may not pass its part of a group, unless the group has no bound. */
function unboundedSum(writing: Writing, subtask: Subtask): ScoredGroup[] {
  const { name, points } = subtask;
  const givesMore = writing.scores.seen.some((results) => rounded(earnedIn(subtask, results)) > points);
  const cause = `Version ${writing.format} cannot hold the sum of a checker's points to ${points}`;
  if (givesMore)
    throw refusal(writing, subtask, `${cause}, and a solution gets more in the subtask "${name}"`);
  writing.remark(
    `subtask ${name}`,
    `a case's points may pass its part only in a group with no bound, so the sum is not held to ${points}`,
  );
  return partsOf(writing, subtask).map((part) => ({
    ...part,
    points: Infinity,
    aggregation: "sum",
    worth: [part.points / part.cases.length],
  }));
}

function scoredGroups(writing: Writing, subtask: Subtask): ScoredGroup[] {
  const { name, points, scoring, grader } = subtask;
  const cases = casesOf(writing, subtask);
  if (grader) {
    const aggregation = grader.args.includes("min") ? "min" : "sum";
    return [{ name, cases, points: Infinity, aggregation, worth: [grader.acceptScore] }];
  }
  const isSum = scoring === "sum" && points > 0;
  if (isSum && passesItsPart(writing, subtask)) return unboundedSum(writing, subtask);
  const partsBy = (round: (score: number) => number): SubtaskPart[] =>
    isSum ? partsOf(writing, subtask, round) : [{ name, cases, points: round(points) }];
  const [exact, whole] = [rounded, Math.round].map((round) =>
    partsBy(round)
      .map((part) => part.points)
      .join(" + "),
  );
  if (exact !== whole)
    writing.remark(`subtask ${name}`, `the format's scores are whole, so ${exact} becomes ${whole}`);
  return partsBy(Math.round).map((part): ScoredGroup => {
    if (!isSum && !(writing.scores.mayScore && points > 0)) return { ...part, aggregation: "pass-fail" };
    const most = isSum ? part.points / part.cases.length : part.points;
    return { ...part, aggregation: isSum ? "sum" : "min", worth: [most, most] };
  });
}

const maxScore = (points: number): number | string => (points === Infinity ? "unbounded" : points);

export function currentGroups(writing: Writing): PlannedGroup[] {
  const { subtasks } = writing.problem;
  const least = subtasks.find((subtask) => graderInCurrent(subtasks, subtask) === "least");
  const names = subtasks.filter((subtask) => subtask !== least).map(({ name }) => name);
  const own = new Map(
    withNeeds(writing, names)
      .filter((subtask) => !isOnlySamples(writing, subtask) || least?.parts?.includes(subtask.name))
      .map((subtask) => [subtask, scoredGroups(writing, subtask)]),
  );
  const all = [...own.values()].flat();
  const total = least ? Math.min(...all.map(({ points }) => points)) : totalPoints(all);
  // Only a group that passes or fails as a whole can be needed, so any other is written a second time.
  const groups = [...own].flatMap(([subtask, scored]): ScoredGroup[] => {
    const isNeeded = subtasks.some(({ needs }) => needs.includes(subtask.name));
    const passed: ScoredGroup = {
      name: `${subtask.name}-passed`,
      points: least ? total : 0,
      cases: casesOf(writing, subtask),
      aggregation: "pass-fail",
    };
    const isTwice = isNeeded && scored[0].aggregation !== "pass-fail";
    return [...(isTwice ? [passed] : []), ...scored].map((group) => ({ ...group, of: subtask }));
  });
  const unscored = unscoredCases(writing);
  if (unscored.length > 0)
    groups.push({ name: UNSCORED, points: 0, cases: unscored, aggregation: "pass-fail" });
  const fitsLeast = ({ of, points, aggregation }: ScoredGroup): boolean =>
    least!.parts!.includes(of?.name ?? "") &&
    (points < Infinity || (aggregation !== "pass-fail" && of!.points === 0));
  if (least && !groups.every(fitsLeast))
    throw refusal(
      writing,
      least,
      `Version ${writing.format} can take the least of all its groups, and not of some`,
    );

  const folderAt = (at: number): string =>
    at < 0 ? "sample" : `secret/${numbered(at, groups.length, groups[at].name)}`;
  const planned = groups.map(({ name, points, cases, aggregation, worth, of }, at): PlannedGroup => {
    const required = withNeeds(writing, of?.needs ?? []).map((needed) =>
      folderAt(groups.findIndex((group) => group.of === needed)),
    );
    return {
      folder: folderAt(at),
      cases,
      worth: writing.scores.mayScore ? worth : undefined,
      subtask: name === of?.name ? name : undefined,
      scoring: {
        max_score: maxScore(points),
        score_aggregation: aggregation,
        require_pass: required.length > 0 ? [...new Set(required)] : undefined,
      },
    };
  });
  // No group may be unbounded unless the whole is.
  const most = sumOf(groups, ({ points }) => points) === Infinity ? Infinity : total;
  const scoring = { max_score: maxScore(most), score_aggregation: least && "min" };
  return [...sampleGroup(writing), { folder: "secret", cases: [], scoring }, ...planned];
}
