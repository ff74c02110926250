// An assignment is a contest with scoring: points. Each problem's score is scaled to what the problem is worth.
import { maxOf, sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { warn, type Services } from "../../grade/services.ts";
import { loadContest, type Contest } from "../../problem/contest.ts";
import { rounded } from "../../verdict/score.ts";
import type { Exercise, ExerciseEntry } from "./exercise.ts";
import { scoreOfReference } from "./mark.ts";
import type { AssignmentResult, ClassResult, Total } from "./results.ts";
import { FULL_SHARE } from "./score.ts";

/** `globs` are those of --file. */
export function loadAssignment({ workspace }: Services, id: string, globs?: readonly string[]): Contest {
  const contest = loadContest(workspace, id);
  const { file, scoring, problems } = contest;
  if (scoring !== "points")
    throw new UsageError(
      `${id} is scored by the ICPC's rules, which give no marks.\nTo grade it as an assignment, add: scoring: points`,
      { file },
    );
  if (globs)
    throw new UsageError(
      `--file chooses the program for one problem, and ${id} is a contest.\nGive each problem its own in ${file}, as in { id: ${problems[0].id}, file: "${globs[0]}" }.`,
    );
  return contest;
}

export function entriesOf({ problems }: Contest): ExerciseEntry[] {
  return problems.map(({ id, label, file }) => ({ id, label, globs: file === undefined ? [] : [file] }));
}

/** Where a checker may give any number of points, full marks are what the reference gets. */
async function fullScoreOf(services: Services, exercise: Exercise, result: ClassResult): Promise<number> {
  const known = result.points ?? (await scoreOfReference(services, exercise));
  if (known) return known;
  const best = maxOf(result.submissions, ({ score }) => score ?? 0);
  warn(
    services,
    `Nothing says what full marks are in ${result.problem}, so the class's best score, ${best}, counts as that.\nTo set them, give the problem a reference, or a subtask with points.`,
  );
  return best || FULL_SHARE;
}

export async function assignmentResultOf(
  services: Services,
  contest: Contest,
  exercises: readonly Exercise[],
  results: readonly ClassResult[],
): Promise<AssignmentResult> {
  const problems = contest.problems.map(({ label, points = FULL_SHARE }, at) => ({
    ...results[at],
    label,
    worth: points,
  }));
  const full = await Promise.all(exercises.map((each, at) => fullScoreOf(services, each, results[at])));
  const totals = results[0].submissions.map(({ student, id, late }, row): Total => {
    const scores = problems.map(({ submissions, worth }, at) => {
      const { score } = submissions[row];
      return score === null ? null : worth * Math.min(1, score / full[at]);
    });
    const score = scores.includes(null) ? null : rounded(sumOf(scores, Number));
    return { student, id, late, score, scores: scores.map((each) => each && rounded(each)) };
  });
  const points = rounded(sumOf(problems, ({ worth }) => worth));
  return { contest: contest.id, title: contest.title, points, problems, totals };
}
