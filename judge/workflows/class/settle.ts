// Where names leave open which program is meant, the samples may tell. Where they do not, nobody guesses.
import { dirname } from "node:path";
import { listNames } from "../../core/names.ts";
import { isInside } from "../../store/paths.ts";
import { MOST_TRIALS, type PossibleProgram, type Shortlist } from "./choose.ts";
import type { HandedFile } from "./handed-file.ts";
import { isMainName } from "./programs.ts";

/** What a program did on the samples. A `silent` one printed nothing, as a module that nobody imports does. */
export type SampleResult = "passes" | "fails" | "silent" | "does not build" | "judge failed";

export interface Settled {
  readonly program: PossibleProgram;
  /** What the teacher should know of the choice. */
  readonly caveat?: string;
}

/** The program to judge; or why there is none, with the sources that may have been it. */
export type Choice = Settled | { readonly why: string; readonly sources: readonly HandedFile[] };

function holds(outer: PossibleProgram, inner: PossibleProgram): boolean {
  return dirname(outer.main) !== dirname(inner.main) && isInside(dirname(outer.main), inner.main);
}

function pickAmong(trials: ReadonlyMap<PossibleProgram, SampleResult>): Settled | undefined {
  const all = [...trials.keys()];
  const passing = all.filter((each) => trials.get(each) === "passes");
  const working = all.filter((each) => !["silent", "does not build"].includes(trials.get(each)!));
  const isProminent = (each: PossibleProgram): boolean =>
    each.isNamedInBuild || all.every((other) => other === each || holds(each, other));
  // An attempt that is broken may be the student's last word, so no other program takes its place.
  const programs = all.filter(
    (each) =>
      each.isAttempt || working.includes(each) || (trials.get(each) !== "silent" && isProminent(each)),
  );
  if (programs.length === 1) return { program: programs[0], caveat: "The others are no working programs." };
  const [named, ...alsoNamed] = programs.filter((each) => each.isNamedInBuild);
  const isOutdone = (program: PossibleProgram): boolean =>
    trials.get(program) === "fails" && passing.length > 0;
  if (named && alsoNamed.length === 0 && !isOutdone(named))
    return { program: named, caveat: "The project's build file names it." };
  const outer = programs.find((each) => programs.every((other) => other === each || holds(each, other)));
  if (!outer) return undefined;
  const rivals = (passing.includes(outer) ? passing : working).filter((each) => each !== outer);
  return rivals.length === 0
    ? { program: outer, caveat: "The others lie in folders below it, and fail the samples." }
    : undefined;
}

/** The program, or why there is none to judge. `advice` says how to choose among several. */
export async function settle(
  { possiblePrograms: given, isUnasked }: Shortlist,
  advice: string,
  trialOf: (possible: PossibleProgram) => Promise<SampleResult>,
): Promise<Settled | string> {
  if (given.length === 1 && given[0].called.length === 0 && !isUnasked) return { program: given[0] };
  const trials = new Map<PossibleProgram, SampleResult>();
  for (const each of given.length > MOST_TRIALS ? [] : given) {
    const own = await trialOf(each);
    const [called] = own === "passes" && isMainName(each.main) ? [] : each.called;
    if (!called || (await trialOf(called)) !== "passes") trials.set(each, own);
    else if (![...given, ...trials.keys()].some(({ main }) => main === called.main))
      trials.set(called, "passes");
  }
  const possiblePrograms = trials.size > 0 ? [...trials.keys()] : given;
  const [first] = possiblePrograms;
  if (possiblePrograms.length === 1 && !isUnasked)
    return {
      program: first,
      caveat:
        given.length === 1 && given[0] === first ? undefined : "The others only call it, and read no input.",
    };
  const list = listNames(possiblePrograms.map(({ shown }) => shown));
  if (!isUnasked) return pickAmong(trials) ?? `There are several programs: ${list}. ${advice}`.trimEnd();
  const passing = possiblePrograms.filter((each) => trials.get(each) === "passes");
  if (passing.length === 1)
    return { program: passing[0], caveat: "It does not match --file, but passes the samples." };
  if (possiblePrograms.length > 1) return `There are several programs: ${list}. --file matches none of them.`;
  // The row then says why the judge failed, and has no mark.
  if (trials.get(first) === "judge failed") return { program: first };
  return `No file has the name that was asked for, and ${list} does not pass the samples.`;
}
