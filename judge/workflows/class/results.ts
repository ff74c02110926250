// What grading a class gives.
import type { Limits } from "../../core/execution.ts";
import type { Submission } from "./mark.ts";
import type { ShownCase } from "./shown-case.ts";
import type { Similarity } from "./similar/index.ts";
import type { ClassStress } from "./stress/found.ts";
import type { Student } from "./students.ts";
import type { Source } from "./work.ts";

export interface ClassResult extends Partial<Similarity> {
  readonly problem: string;
  readonly title: string;
  readonly limits: Limits;
  readonly sandboxed: boolean;
  /** It is the best score, or null where a checker or a grader may give any. */
  readonly points: number | null;
  readonly submissions: readonly Submission[];
  /** The cases that anyone fails, the hardest first. */
  readonly failing: readonly { readonly name: string; readonly students: number }[];
  readonly stress?: ClassStress;
}

export interface AssignedResult extends ClassResult {
  readonly label: string;
  /** What full marks on this problem add to the total. */
  readonly worth: number;
}

export interface Total extends Pick<Student, "student" | "id" | "late"> {
  /** It is null where the judge failed on any problem. */
  readonly score: number | null;
  /** What each problem adds to it. */
  readonly scores: readonly (number | null)[];
}

export interface AssignmentResult {
  readonly contest: string;
  readonly title: string;
  readonly points: number;
  /** Each has a submission for every student, in the order of `totals`. */
  readonly problems: readonly AssignedResult[];
  readonly totals: readonly Total[];
}

export type GradeResult = ClassResult | AssignmentResult;

/** What the teacher's page shows of a submission. */
export interface Exhibit {
  readonly sources: readonly Source[];
  /** It is the first case that fails. */
  readonly failure?: ShownCase;
}

export type Exhibits = ReadonlyMap<Submission, Exhibit>;

/** What a student may be shown: of each case, all or nothing. */
export interface ProblemFeedback extends Pick<ClassResult, "title" | "points"> {
  readonly submission: Submission;
  /** It has an entry for each case. */
  readonly shown: readonly (ShownCase | undefined)[];
}

export interface Feedback {
  readonly student: string;
  readonly problems: readonly ProblemFeedback[];
  readonly assignment?: Pick<AssignmentResult, "title" | "points"> & {
    readonly total: Total;
    readonly problems: readonly Pick<AssignedResult, "label" | "worth">[];
  };
}

/** The one mark of each student, for a problem or for an assignment. */
export interface Marks {
  /** It is the id of the problem or the contest. */
  readonly name: string;
  readonly title: string;
  readonly points: number | null;
  readonly rows: readonly Pick<Total, "student" | "id" | "late" | "score">[];
}

export function problemsOf(result: GradeResult): readonly ClassResult[] {
  return "contest" in result ? result.problems : [result];
}

export function marksOf(result: GradeResult): Marks {
  const { title, points } = result;
  return "contest" in result
    ? { name: result.contest, title, points, rows: result.totals }
    : { name: result.problem, title, points, rows: result.submissions };
}
