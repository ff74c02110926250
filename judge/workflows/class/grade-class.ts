// Marks for many people's solutions to one problem, or to all of an assignment's.
import { resolve } from "node:path";
import { sumOf } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, warn, type Services } from "../../grade/services.ts";
import { isSample } from "../../grade/test-case.ts";
import { contestIdIn } from "../../problem/contest.ts";
import { stemOf } from "../../store/paths.ts";
import { loadSuite } from "../../suite/suite.ts";
import { assign } from "./assign.ts";
import { regroupedByStudent } from "./by-student.ts";
import { classResultOf } from "./class-result.ts";
import { openExercise, type Exercise, type OpenExercise } from "./exercise.ts";
import { assignmentResultOf, entriesOf, loadAssignment } from "./grade-assignment.ts";
import { readHandIn } from "./hand-in.ts";
import { markStudent, trialOf, type Marked, type Marking } from "./mark.ts";
import type { Layout } from "./owner.ts";
import { problemsOf, type ClassResult, type Exhibits, type Feedback, type GradeResult } from "./results.ts";
import { readCase } from "./shown-case.ts";
import { findSimilar, readStarter } from "./similar/index.ts";
import { allowanceForEach, checkStress, stressClass, type ClassStressOptions } from "./stress/index.ts";
import { studentsOf, type Student } from "./students.ts";
import { withUploads } from "./uploads.ts";
import type { Source } from "./work.ts";

export interface ClassOptions {
  readonly handIns: string;
  /** Globs that choose among a student's programs. */
  readonly file?: readonly string[];
  /** What the names mean. Without it, they must be plain to read. */
  readonly layout?: Layout;
  readonly cache?: boolean;
  /** Feedback shows the secret cases too. */
  readonly reveal?: boolean;
  readonly stress?: ClassStressOptions;
  readonly similar?: boolean;
  /** The paths of code that everyone was given. */
  readonly starter?: readonly string[];
  readonly withExhibits?: boolean;
  /**
   * It is told who there is, before anything is judged. It may give what takes each one's feedback, so that it need not
   * all be held.
   */
  readonly feedbackFor?: (students: readonly Student[]) => ((feedback: Feedback) => void) | undefined;
}

export interface GradedClass {
  readonly result: GradeResult;
  /** It is empty unless it was asked for. */
  readonly exhibits: Exhibits;
}

/** More of each text would make the page of a large class too slow to open. */
const MOST_EXHIBITED_BYTES = 2000;

/** It gives a row for each student, with an entry for each exercise. No hand-in stops the others. */
function markAll(
  services: Services,
  name: string,
  exercises: readonly Exercise[],
  students: readonly Student[],
  options: Pick<Marking, "cache" | "isShown" | "keepsFailure">,
): Promise<Marked[][]> {
  const { runner, languages } = services;
  let unfinished = students.length;
  const runs = students.length * sumOf(exercises, ({ cases }) => cases.length);
  const marking: Marking = {
    ...options,
    width: () => Math.ceil((runner.jobs + 1) / unfinished),
    step: countSteps(services, `Grading ${name}`, runs),
  };
  async function markOne(who: Student, inner: Services): Promise<Marked[]> {
    const handIn = await readHandIn(who.uploads, languages, who.mayBeRenamed);
    const choices = await assign(handIn, who.student, exercises, (exercise, possible, rules) =>
      trialOf(inner, exercise, marking, possible, rules),
    );
    const row: Marked[] = [];
    for (const [at, exercise] of exercises.entries())
      row.push(await markStudent(inner, exercise, marking, who, choices[at]));
    unfinished--;
    return row;
  }
  return inOrder(services, students, markOne, { width: () => runner.jobs + 1 });
}

function codeOf({ submission, sources }: Marked): { student: string; sources: Source[] } {
  return { student: submission.student, sources: sources() };
}

function feedbackOf(services: Services, result: GradeResult, row: readonly Marked[], at: number): Feedback {
  const problems = problemsOf(result).map(({ title, points, submissions }, index) => ({
    title,
    points,
    submission: submissions[at],
    shown: row[index].shown.map((each) => each && readCase(services, each)),
  }));
  const assignment = "contest" in result ? { ...result, total: result.totals[at] } : undefined;
  return { student: row[0].submission.student, problems, assignment };
}

function exhibitsOf(services: Services, result: GradeResult, rows: readonly Marked[][]): Exhibits {
  return new Map(
    problemsOf(result).flatMap(({ submissions }, index) =>
      submissions.map((submission, at) => {
        const { sources, failure } = rows[at][index];
        const exhibit = {
          sources: sources(),
          failure: failure && readCase(services, failure, MOST_EXHIBITED_BYTES),
        };
        return [submission, exhibit] as const;
      }),
    ),
  );
}

/** `target` is a problem's id, or a contest as `contestIdIn` reads it. */
export function gradeClass(whole: Services, target: string, options: ClassOptions): Promise<GradedClass> {
  const { handIns, layout, reveal = false, stress, withExhibits = false } = options;
  // Ctrl-C only ends a hunt, whose results still have to be confirmed. Before the hunt, it ends everything.
  const services = stress ? { ...whole, signal: stress.stop } : whole;
  const path = resolve(services.cwd, handIns);
  return withUploads(path, handIns, async (uploads, isZipped) => {
    const contestId = contestIdIn(target);
    const contest = contestId === undefined ? undefined : loadAssignment(services, contestId, options.file);
    const opened: OpenExercise[] = [];
    for (const entry of contest ? entriesOf(contest) : [{ id: target, globs: options.file ?? [] }])
      opened.push(await openExercise(services, entry));
    const regrouped = await regroupedByStudent(uploads, opened, stemOf(path));
    const { students, warnings } = await studentsOf(regrouped ?? uploads, {
      languages: services.languages,
      globs: opened.flatMap(({ globs }) => globs),
      isFunction: opened.some(({ isFunction }) => isFunction),
      name: stemOf(path),
      isZipped: isZipped && !regrouped,
      layout,
    });
    if (students.length === 0)
      throw new UsageError(`${handIns} holds no hand-in.\nIt needs a file or a folder for each student.`);
    for (const warning of warnings) warn(services, warning);
    const giveFeedback = options.feedbackFor?.(students);
    const starter = await readStarter(services, options.starter ?? []);
    const exercises: Exercise[] = [];
    for (const each of opened)
      exercises.push({ ...each, cases: await loadSuite(services, each.problem, each.solutions.reference) });
    const hunted = stress ? checkStress(services, exercises) : [];

    const rows = await markAll(services, contest?.id ?? opened[0].problem.id, exercises, students, {
      cache: options.cache === false ? "refresh" : undefined,
      isShown: (testCase) => giveFeedback !== undefined && (reveal || isSample(testCase)),
      keepsFailure: withExhibits,
    });

    const hunt = stress && {
      ...stress,
      allowance: allowanceForEach(stress.allowance, hunted.length, rows.length),
    };
    const results: ClassResult[] = [];
    for (const [index, exercise] of exercises.entries()) {
      const marked = rows.map((row) => row[index]);
      const found =
        hunt && hunted.includes(exercise) ? await stressClass(whole, exercise, marked, hunt) : undefined;
      const similarity = options.similar ? await findSimilar(whole, marked.map(codeOf), starter) : undefined;
      results.push({ ...classResultOf(whole, exercise, marked, found), ...similarity });
    }
    const result = contest ? await assignmentResultOf(whole, contest, exercises, results) : results[0];
    for (const [at, row] of rows.entries()) giveFeedback?.(feedbackOf(whole, result, row, at));
    return { result, exhibits: withExhibits ? exhibitsOf(whole, result, rows) : new Map() };
  });
}
