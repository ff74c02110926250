// Where names leave open which program is meant, the samples may tell. Where they do not, nobody guesses.
import { dirname } from "node:path";
import { listNames } from "../../core/names.ts";
import { isInside } from "../../store/paths.ts";
import type { Candidate, Choice } from "./choose.ts";

/** What a program did on the samples. A `silent` one printed nothing, as a module that nobody imports does. */
export type Trial = "passes" | "fails" | "silent" | "does not build" | "judge failed";

export interface Settled {
  readonly program: Candidate;
  /** What the teacher should know of the choice. */
  readonly caveat?: string;
}

/** A hand-in with more is a whole course's work, and each trial costs a build. */
const MOST_TRIALS = 12;

function pickAmong(trials: ReadonlyMap<Candidate, Trial>): Settled | undefined {
  const having = (...kinds: Trial[]): Candidate[] =>
    [...trials.keys()].filter((each) => kinds.includes(trials.get(each)!));
  const [passing, working] = [having("passes"), having("passes", "fails", "judge failed")];
  const programs = having("passes", "fails", "judge failed", "does not build");
  const isOutermost = ({ main }: Candidate): boolean =>
    !programs.some((other) => dirname(other.main) !== dirname(main) && isInside(dirname(other.main), main));
  const only = (list: readonly Candidate[], caveat: string): Settled | undefined =>
    list.length === 1 ? { program: list[0], caveat } : undefined;
  const [named, outer] = [programs.filter((each) => each.isNamedInBuild), programs.filter(isOutermost)];
  return (
    only(programs, "The others print nothing.") ??
    (named.every((each) => passing.includes(each))
      ? only(named, "The project's build file names it.")
      : undefined) ??
    (working.every(isOutermost) ? only(working, "The others do not build, or print nothing.") : undefined) ??
    (passing.length === 1 && passing[0] === outer[0]
      ? only(outer, "The others lie in folders below it, and fail the samples.")
      : undefined) ??
    (working.length === 0
      ? only(outer, "The others lie in folders below it, and do not build either.")
      : undefined)
  );
}

/** The program, or why there is none to judge. */
export async function settle(
  { candidates, isUnasked }: Choice,
  hasGlobs: boolean,
  trialOf: (candidate: Candidate) => Promise<Trial>,
): Promise<Settled | string> {
  const [first] = candidates;
  if (candidates.length === 1 && !isUnasked) return { program: first };
  const trials = new Map<Candidate, Trial>();
  for (const each of candidates.length > MOST_TRIALS ? [] : candidates) trials.set(each, await trialOf(each));
  const list = listNames(candidates.map(({ shown }) => shown));
  if (!isUnasked)
    return (
      pickAmong(trials) ??
      `There are several programs: ${list}. ${hasGlobs ? "--file matches each of them." : "Choose one with --file."}`
    );
  const passing = candidates.filter((each) => trials.get(each) === "passes");
  if (passing.length === 1)
    return { program: passing[0], caveat: "It does not match --file, but passes the samples." };
  if (candidates.length > 1) return `There are several programs: ${list}. --file matches none of them.`;
  // The row then says why the judge failed, and has no mark.
  if (trials.get(first) === "judge failed") return { program: first };
  return `No file has the name that was asked for, and ${list} does not pass the samples.`;
}
