// The different programs of a class, and how far the hunt has come with each.
import { basename, dirname, extname, join } from "node:path";
import { groupBy } from "../../../core/collections.ts";
import { hasFailed, type Verdict } from "../../../core/verdict.ts";
import { inOrder } from "../../../grade/in-order.ts";
import { isSample, type TestCase } from "../../../grade/test-case.ts";
import { ENTRYPOINT_FILE } from "../../../program/entry.ts";
import type { CheckedLane } from "../../../search/lanes/checked-lane.ts";
import { hashFile } from "../../../store/files.ts";
import { hashValue } from "../../../store/hash.ts";
import { listFiles } from "../../../store/walk.ts";
import type { Marked, Submission } from "../mark.ts";
import type { ShownCase } from "../shown-case.ts";
import { buildHandIn, type BuiltHandIn, type Work } from "../work.ts";
import type { CommonHunt } from "./common.ts";
import type { Witness } from "./pool.ts";

/** A failure that a real run has shown. It holds only the start of each text, since a class may have hundreds. */
export interface Failure {
  readonly witness: Witness;
  readonly verdict: Verdict;
  readonly message: string;
  readonly expected: string;
  readonly actual: string;
  readonly shown: ShownCase;
  readonly isShrunk: boolean;
}

export interface HuntedProgram {
  /** They all handed it in, perhaps under different names. It was built from the first. */
  readonly owners: readonly { readonly student: string; readonly main: string }[];
  readonly built: BuiltHandIn;
  /** It is closed between turns, and keeps what it has learnt of the program. */
  readonly lane: CheckedLane;
  readonly hasFullMarks: boolean;
  /** It is the smallest case that the program failed, until that has been shrunk. */
  failedCase?: TestCase;
  failure?: Failure;
  /** It is a failure that only the teacher may see, so the hunt goes on. */
  secretFailure?: Failure;
  /** These have been tried on it. */
  readonly met: Set<Witness>;
  /** Real runs showed that it fails these. */
  readonly fails: Set<Witness>;
  batches: number;
  tried: number;
  largestSize: number;
  /** It counts the invalid inputs and the repeats too. */
  inputsSpent: number;
  spentMs: number;
  turns: number;
  shrinksLeft: number;
  /** Why the hunt cannot go on. */
  fault?: string;
}

/** A case that is in no subtask can fail and cost nothing. */
function hasFullMarks({ verdict, subtasks = [] }: Submission): boolean {
  const isWorthPoints = subtasks.some(({ points }) => points > 0);
  return verdict === "AC" || (isWorthPoints && subtasks.every(({ score, points }) => score >= points));
}

/** The main file is often named after its student. Where a name does matter, as random.py does, the verdicts differ. */
function keyOf({ root, main }: Work, { cases }: Submission): string {
  const files = listFiles(root)
    .filter((path) => basename(path) !== ENTRYPOINT_FILE)
    .map((path) => {
      const name = path.slice(path.indexOf("/") + 1) === main ? [dirname(main), extname(main)] : path;
      return hashValue([name, hashFile(join(root, path))]);
    })
    .toSorted();
  return hashValue([files, cases.map(({ verdict }) => verdict)]);
}

function failedCaseOf(cases: readonly TestCase[], submission: Submission): TestCase | undefined {
  return cases
    .filter((_, at) => hasFailed(submission.cases[at]) && submission.cases[at].verdict !== "JE")
    .toSorted((a, b) => Number(isSample(b)) - Number(isSample(a)) || a.input.size - b.input.size)
    .at(0);
}

/** Those with full marks come first, since only the hunt can tell anything against them. */
export async function programsOf(common: CommonHunt, marked: readonly Marked[]): Promise<HuntedProgram[]> {
  const { problem, cases } = common.exercise;
  const handIns = marked.flatMap(({ work, submission }) => (work ? { work, submission } : []));
  const alike = [...groupBy(handIns, ({ work, submission }) => keyOf(work, submission)).values()];
  const programs = await inOrder(common.services, alike, async (same, inner): Promise<HuntedProgram[]> => {
    const [{ work, submission }] = same;
    const built = await buildHandIn(inner, problem, work);
    if ("verdict" in built) return [];
    const counts = {
      batches: 0,
      tried: 0,
      largestSize: 0,
      inputsSpent: 0,
      spentMs: 0,
      turns: 0,
      shrinksLeft: 0,
    };
    return [
      {
        owners: same.map((each) => ({ student: each.submission.student, main: each.work.main })),
        built,
        lane: common.laneFor(built.program),
        hasFullMarks: hasFullMarks(submission),
        failedCase: hasFullMarks(submission) ? undefined : failedCaseOf(cases, submission),
        met: new Set(),
        fails: new Set(),
        ...counts,
      },
    ];
  });
  return programs.flat().toSorted((a, b) => Number(b.hasFullMarks) - Number(a.hasFullMarks));
}
