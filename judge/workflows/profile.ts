// This finds where a solution's time goes on one case.
import { groupBy, memoised, sumOf } from "../core/collections.ts";
import { UsageError } from "../core/errors.ts";
import { MIB } from "../core/units.ts";
import type { Verdict } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { grade } from "../grade/grade.ts";
import type { Services } from "../grade/services.ts";
import { PROFILE_FOLDER, type Profiler, type ProfileSample } from "../program/abilities/profiler.ts";
import { namesOfThoseWith, type Language } from "../program/language.ts";
import { jobFor } from "../program/program.ts";
import { readText } from "../store/files.ts";
import { chooseCase } from "./one-case.ts";
import type { RunOptions } from "./run.ts";

export interface FunctionTime {
  /**
   * This names the function. Its time includes that of its library calls, but not that of the user's other functions.
   */
  readonly name: string;
  /** The path is relative to the workspace. */
  readonly file?: string;
  readonly ms: number;
  /** This is its part of all that was sampled, from 0 to 1. */
  readonly share: number;
}

export interface LineTime extends FunctionTime, Pick<ProfileSample, "line" | "inside"> {
  readonly code?: string;
}

export interface Profile {
  readonly problem: string;
  readonly solution: string;
  readonly case: string;
  /** These two come from the plain program under the real limits. */
  readonly verdict: Verdict;
  readonly cpuMs: number;
  readonly sampledMs: number;
  /** The costliest come first. */
  readonly functions: readonly FunctionTime[];
  readonly lines: readonly LineTime[];
}

const MOST_ROWS = 10;
const LEAST_SHARE = 0.01;
/** The samples and the profiler's thread need this much more memory. */
const EXTRA_BYTES = 256 * MIB;

function profilerOf({ languages }: Services, { profiler, name }: Language): Promise<Profiler> {
  if (profiler) return profiler();
  throw new UsageError(`--profile works in ${namesOfThoseWith("profiler", languages)}, but not in ${name}.`);
}

export async function profile(services: Services, id: string, options: RunOptions): Promise<Profile> {
  const {
    problem,
    solution,
    program: plain,
    testCase,
    judged,
  } = await chooseCase(services, id, options, "--profile");
  const usual = testCase.rules.limits;
  services.emit({ kind: "progress", activity: `Profiling on ${testCase.name}` });
  const { timeMs } = jobFor(plain, usual).limits;
  const { program, patience, read } = await (
    await profilerOf(services, plain.language)
  )({ ...services, ...services.runner }, solution, plain, timeMs);
  const limits = { ...usual, timeMs: patience * usual.timeMs, memoryBytes: usual.memoryBytes + EXTRA_BYTES };
  const { run } = await grade(services, program, testCase, {
    limits,
    collect: PROFILE_FOLDER,
    cache: "bypass",
  });
  const samples = await read(run);

  const sampledMs = sumOf(samples, ({ ms }) => ms);
  const linesOf = memoised((path: string) => readText(path).split("\n"));
  const costliest = (
    some: readonly ProfileSample[],
    keyOf: (sample: ProfileSample) => unknown[],
  ): (FunctionTime & { first: ProfileSample })[] =>
    [...groupBy(some, (sample) => keyOf(sample).join("\n")).values()]
      .map((group) => {
        const [first, ms] = [group[0], sumOf(group, (each) => each.ms)];
        const file = first.path && services.workspace.show(first.path);
        return { name: first.name, file, ms: Math.round(ms), share: ms / sampledMs, first };
      })
      .filter(({ share }) => share >= LEAST_SHARE)
      .toSorted((a, b) => b.share - a.share)
      .slice(0, MOST_ROWS);
  const placed = samples.filter(({ line, inside }) => line ?? inside);
  return {
    problem: problem.id,
    solution: solution.name,
    case: testCase.name,
    verdict: judged.verdict,
    cpuMs: judged.cpuMs,
    sampledMs: Math.round(sampledMs),
    functions: costliest(samples, ({ name, path }) => [name, path]).map(({ first: _first, ...cost }) => cost),
    lines: costliest(placed, ({ path, line, name, inside }) =>
      line ? [path, line] : [path, name, inside],
    ).map(({ first: { path, line, inside }, ...cost }) => ({
      ...cost,
      line,
      inside,
      code: path && line ? shorten(linesOf(path)[line - 1]?.trim() ?? "", 200) : undefined,
    })),
  };
}
