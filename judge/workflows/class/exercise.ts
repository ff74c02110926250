// A problem, as a class is graded on it.
import { UsageError } from "../../core/errors.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { openProblem, type OpenProblem } from "../../suite/open-problem.ts";
import type { ChoiceRules } from "./choose.ts";
import type { ExerciseNames } from "./named-for.ts";

export interface OpenExercise extends OpenProblem, ChoiceRules {
  /** It is set in an assignment. */
  readonly label?: string;
}

export interface Exercise extends OpenExercise {
  readonly cases: readonly TestCase[];
}

export interface ExerciseEntry {
  readonly id: string;
  readonly label?: string;
  readonly globs: readonly string[];
}

export function namesOfExercise({ problem: { id, title }, label = "", globs }: OpenExercise): ExerciseNames {
  return { id, title, label, glob: globs.at(0) };
}

export async function openExercise(
  services: Services,
  { id, label, globs }: ExerciseEntry,
): Promise<OpenExercise> {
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
  const { languages } = services;
  return { problem, solutions, label, globs, languages, isFunction: problem.signature !== undefined };
}
