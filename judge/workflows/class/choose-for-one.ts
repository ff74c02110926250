// Which of a student's programs is judged, where there is only one exercise.
import { choose, MOST_TRIALS } from "./choose.ts";
import type { Exercise } from "./exercise.ts";
import type { HandIn } from "./hand-in.ts";
import type { HandedFile } from "./handed-file.ts";
import { sourcesOf } from "./programs.ts";
import { settle, type Choice, type Settled } from "./settle.ts";
import { StudentPrograms, type Trial } from "./student-programs.ts";

/** A notebook of a whole sheet cannot run as one program, but one of its parts may be this exercise. */
async function orItsPart(
  settled: Settled,
  handIn: HandIn,
  exercise: Exercise,
  trial: Trial,
): Promise<Settled> {
  const { parts = [] } = handIn.files.find(({ path }) => path === settled.program.main) ?? {};
  if (parts.length < 2 || parts.length > MOST_TRIALS) return settled;
  if ((await trial(exercise, settled.program)) === "passes") return settled;
  const programs = new StudentPrograms(handIn, "", [exercise], trial);
  const passing: HandedFile[] = [];
  for (const part of parts) if ((await programs.trial(part, 0)) === "passes") passing.push(part);
  return passing.length === 1
    ? { program: programs.possible(passing[0], 0), caveat: "Only that part of it passes the samples." }
    : settled;
}

export async function chooseForOne(handIn: HandIn, exercise: Exercise, trial: Trial): Promise<Choice> {
  const { globs, label } = exercise;
  const shortlist = choose(handIn, exercise);
  const chooser = label === undefined ? "--file" : "the contest's file";
  const advice = globs.length > 0 ? `${chooser} matches each of them.` : `Choose one with ${chooser}.`;
  const settled =
    typeof shortlist === "string"
      ? shortlist
      : await settle(shortlist, advice, (each) => trial(exercise, each));
  return typeof settled === "string"
    ? { why: settled, sources: sourcesOf(handIn.files) }
    : orItsPart(settled, handIn, exercise, trial);
}
