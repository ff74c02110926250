// One problem's marks, put together, with what the teacher should know of them.
import { sumOf } from "../../core/collections.ts";
import { listNames } from "../../core/names.ts";
import { describeUnread } from "../../core/unread.ts";
import { hasFailed } from "../../core/verdict.ts";
import { warn, type Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import { isPassFail } from "../../problem/worth.ts";
import { outermost, totalPoints } from "../../verdict/score.ts";
import type { Exercise } from "./exercise.ts";
import type { Marked, Submission } from "./mark.ts";
import type { ClassResult } from "./results.ts";
import { FULL_SHARE } from "./score.ts";
import type { StressedClass } from "./stress/found.ts";

function pointsOf({ subtasks }: Problem, submissions: readonly Submission[]): number | null {
  const cases = submissions.flatMap((each) => each.cases);
  if (subtasks.length === 0) return cases.some(({ points }) => points !== undefined) ? null : FULL_SHARE;
  return isPassFail(subtasks, cases) ? FULL_SHARE : totalPoints(outermost(subtasks, subtasks)) || null;
}

function warningsOn({ problem, label }: Exercise, submissions: readonly Submission[]): string[] {
  const named = (list: readonly Submission[]): string => listNames(list.map(({ student }) => student));
  const unmarked = submissions.filter(({ score }) => score === null);
  const chatty = submissions.filter(({ passesLeniently }) => passesLeniently);
  const where = label === undefined ? "" : ` in ${problem.id}`;
  return [
    unmarked.length > 0 &&
      `The judge failed${where} on ${named(unmarked)}, who therefore ${unmarked.length > 1 ? "have" : "has"} no mark.\n${unmarked[0].message}`,
    submissions.some((each) => each.cases.some(({ mayBeForbidden }) => mayBeForbidden)) &&
      `Some hand-ins${where} failed drawn cases, which may be forbidden.\n${describeUnread(problem.unread)}`,
    chatty.length > 0 &&
      `${chatty.length} of ${submissions.length} hand-ins${where} ${chatty.length > 1 ? "fail" : "fails"} only for prompts, labels or the like: ${named(chatty)}.\nIf those should not count, add checker: lenient to ${problem.file}, and grade again.`,
  ].filter((each) => each !== false);
}

export function classResultOf(
  services: Services,
  exercise: Exercise,
  marked: readonly Marked[],
  stressed: StressedClass | undefined,
): ClassResult {
  const { problem, cases } = exercise;
  const submissions = marked.map(({ submission }) => ({
    ...submission,
    counterexample: stressed?.counterexamples.get(submission.student),
  }));
  for (const warning of warningsOn(exercise, submissions)) warn(services, warning);
  const failing = cases
    .map(({ name }, at) => ({
      name,
      students: sumOf(submissions, (each) => Number(at < each.cases.length && hasFailed(each.cases[at]))),
    }))
    .filter((each) => each.students > 0)
    .toSorted((a, b) => b.students - a.students);
  return {
    problem: problem.id,
    title: problem.title,
    limits: problem.limits,
    sandboxed: services.runner.sandboxed,
    points: pointsOf(problem, submissions),
    submissions,
    failing,
    stress: stressed?.summary,
  };
}
