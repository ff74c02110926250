// Which of a student's programs goes to which exercise.
import { choose, type PossibleProgram } from "./choose.ts";
import type { Exercise } from "./exercise.ts";
import type { HandIn } from "./hand-in.ts";
import type { HandedFile } from "./handed-file.ts";
import { sourcesOf } from "./programs.ts";
import { settle, type SampleResult, type Settled } from "./settle.ts";

/** The program to judge; or why there is none, with the sources that may have been it. */
export type Choice = Settled | { readonly why: string; readonly sources: readonly HandedFile[] };

type Trial = (exercise: Exercise, possible: PossibleProgram) => Promise<SampleResult>;

async function chooseFor(handIn: HandIn, exercise: Exercise, trial: Trial): Promise<Choice> {
  const shortlist = choose(handIn, exercise);
  const settled =
    typeof shortlist === "string"
      ? shortlist
      : await settle(shortlist, exercise.globs.length > 0, (each) => trial(exercise, each));
  return typeof settled === "string" ? { why: settled, sources: sourcesOf(handIn.files) } : settled;
}

export function assign(
  handIn: HandIn,
  _student: string,
  exercises: readonly Exercise[],
  trial: Trial,
): Promise<Choice[]> {
  return Promise.all(exercises.map((each) => chooseFor(handIn, each, trial)));
}
