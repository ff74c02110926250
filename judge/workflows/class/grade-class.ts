// Marks for many people's solutions to one problem.
import { resolve } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import type { Limits } from "../../core/execution.ts";
import { listNames } from "../../core/names.ts";
import { describeUnread } from "../../core/unread.ts";
import { hasFailed } from "../../core/verdict.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, warn, type Services } from "../../grade/services.ts";
import { isSample } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { isPassFail } from "../../problem/worth.ts";
import { stemOf } from "../../store/paths.ts";
import { openProblem } from "../../suite/open-problem.ts";
import { loadSuite } from "../../suite/suite.ts";
import { outermost, totalPoints } from "../../verdict/score.ts";
import { markStudent, type Marking, type ShownCases, type Submission } from "./mark.ts";
import type { Layout } from "./owner.ts";
import { FULL_SHARE } from "./score.ts";
import { studentsOf, type Student } from "./students.ts";
import { withUploads } from "./uploads.ts";

export interface ClassResult {
  readonly problem: string;
  readonly title: string;
  readonly limits: Limits;
  readonly sandboxed: boolean;
  /** It is the best score, or null where a checker or a grader may give any. */
  readonly points: number | null;
  readonly submissions: readonly Submission[];
  /** The cases that anyone fails, the hardest first. */
  readonly failing: readonly { readonly name: string; readonly students: number }[];
}

/** What a student may be shown: of each case, all or nothing. */
export interface Feedback {
  readonly title: string;
  readonly points: number | null;
  readonly submission: Submission;
  readonly shown: ShownCases;
}

export interface ClassOptions {
  readonly handIns: string;
  /** Globs that choose among a student's programs. */
  readonly file?: readonly string[];
  /** What the names mean. Without it, they must be plain to read. */
  readonly layout?: Layout;
  readonly cache?: boolean;
  /** Feedback shows the secret cases too. */
  readonly reveal?: boolean;
  /**
   * It is told who there is, before anything is judged. It gives what takes each one's feedback, so that it need not
   * all be held.
   */
  readonly feedbackFor?: (students: readonly string[]) => (feedback: Feedback) => void;
}

function pointsOf({ subtasks }: Problem, submissions: readonly Submission[]): number | null {
  const cases = submissions.flatMap((each) => each.cases);
  if (subtasks.length === 0) return cases.some(({ points }) => points !== undefined) ? null : FULL_SHARE;
  return isPassFail(subtasks, cases) ? FULL_SHARE : totalPoints(outermost(subtasks, subtasks)) || null;
}

function warnOfUnmarked(services: Services, submissions: readonly Submission[]): void {
  const unmarked = submissions.filter(({ score }) => score === null);
  if (unmarked.length > 0)
    warn(
      services,
      `The judge failed on ${listNames(unmarked.map(({ student }) => student))}, who therefore ${unmarked.length > 1 ? "have" : "has"} no mark.\n${unmarked[0].message}`,
    );
}

/** No hand-in stops the others: whatever is wrong with one is its row. */
export function gradeClass(services: Services, id: string, options: ClassOptions): Promise<ClassResult> {
  const { handIns, layout, reveal = false, feedbackFor } = options;
  const { runner, languages, cwd } = services;
  const path = resolve(cwd, handIns);
  return withUploads(path, handIns, async (uploads, isZipped) => {
    const { problem, solutions } = await openProblem(services, id);
    if (problem.checking.objective)
      throw new UsageError(
        `${problem.id} has an objective, so its scores are no marks.\nTo rank the hand-ins, give their paths to judge compare ${problem.id}. To mark them, remove objective, and let the checker give a share.`,
        { file: problem.file },
      );
    if (problem.checking.withheld)
      throw new UsageError(
        `The checker of ${problem.id} is not handed out, so a wrong answer cannot be told from a right one.\nGrade in the workspace from which this handout was exported.`,
        { file: problem.file },
      );
    const choosing = { languages, globs: options.file ?? [], isFunction: problem.signature !== undefined };
    const { students, warnings } = await studentsOf(uploads, {
      ...choosing,
      name: stemOf(path),
      isZipped,
      layout,
    });
    if (students.length === 0)
      throw new UsageError(`${handIns} holds no hand-in.\nIt needs a file or a folder for each student.`);
    for (const warning of warnings) warn(services, warning);
    const giveFeedback = feedbackFor?.(students.map(({ student }) => student));
    const cases = await loadSuite(services, problem, solutions.reference);
    let unfinished = students.length;
    const marking: Marking = {
      ...choosing,
      problem,
      cases,
      cache: options.cache === false ? "refresh" : undefined,
      isShown: (testCase) => giveFeedback !== undefined && (reveal || isSample(testCase)),
      width: () => Math.ceil((runner.jobs + 1) / unfinished),
      step: countSteps(services, `Grading ${problem.id}`, students.length * cases.length),
    };
    const { title, limits } = problem;
    const markOne = async (who: Student, inner: Services): Promise<Submission> => {
      const [submission, shown] = await markStudent(inner, marking, who);
      unfinished--;
      giveFeedback?.({ title, points: pointsOf(problem, [submission]), submission, shown });
      return submission;
    };
    const submissions = await inOrder(services, students, markOne, { width: () => runner.jobs + 1 });
    warnOfUnmarked(services, submissions);
    if (submissions.some((each) => each.cases.some(({ mayBeForbidden }) => mayBeForbidden)))
      warn(
        services,
        `Some hand-ins failed drawn cases, which may be forbidden.\n${describeUnread(problem.unread)}`,
      );
    const failing = cases
      .map(({ name }, at) => ({
        name,
        students: sumOf(submissions, (each) => Number(at < each.cases.length && hasFailed(each.cases[at]))),
      }))
      .filter((each) => each.students > 0)
      .toSorted((a, b) => b.students - a.students);
    return {
      problem: problem.id,
      title,
      limits,
      sandboxed: runner.sandboxed,
      points: pointsOf(problem, submissions),
      submissions,
      failing,
    };
  });
}
