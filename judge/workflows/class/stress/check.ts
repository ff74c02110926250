// Whether a problem can be hunted, and by what standard.
import { UsageError } from "../../../core/errors.ts";
import { warn, type Services } from "../../../grade/services.ts";
import { rulesFor, type Problem } from "../../../problem/problem.ts";
import { hasAnswerFreeChecker, needsAnswer, type Rules } from "../../../problem/rules.ts";
import type { Solution } from "../../../program/solutions.ts";
import { generatorsOf } from "../../../search/input-source.ts";
import type { Exercise } from "../exercise.ts";

/** The cases that --save adds are class-1, class-2 and so on. */
export const SAVED_STEM = "class";

/** A drawn input has the rules of the name that it would be saved under. */
export function rulesOfHunt(problem: Problem): Rules {
  return rulesFor(problem, `cases/${SAVED_STEM}-1`);
}

/** Where the checker needs no answer, a reference would only slow the hunt. */
export function answererOf({ problem, solutions }: Exercise): Solution | undefined {
  return hasAnswerFreeChecker(rulesOfHunt(problem)) ? undefined : solutions.reference;
}

function refuseUnfit({ problem, solutions }: Exercise): void {
  generatorsOf(problem);
  if (!solutions.reference && needsAnswer(rulesOfHunt(problem)))
    throw new UsageError(
      `--stress needs the answers to new inputs, and ${problem.id} has no reference to give them.\nName a right solution with reference: in problem.yaml.`,
      { file: problem.file },
    );
}

/** Gives those that can be hunted, and names the others. It is asked before anything is judged. */
export function checkStress(services: Services, exercises: readonly Exercise[]): Exercise[] {
  const faults = new Map<Exercise, UsageError>();
  for (const exercise of exercises)
    try {
      refuseUnfit(exercise);
    } catch (error) {
      if (!(error instanceof UsageError) || exercises.length === 1) throw error;
      faults.set(exercise, error);
    }
  if (faults.size === exercises.length)
    throw new UsageError(
      `--stress can hunt in none of these problems.\n${Array.from(faults.values(), ({ message }) => message).join("\n")}`,
    );
  for (const [{ problem }, { message }] of faults)
    warn(services, `${problem.id} is graded, but not hunted.\n${message}`);
  return exercises.filter((exercise) => !faults.has(exercise));
}
