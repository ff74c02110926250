// This reads how a run ended from what its language wrote to stderr.

import { basename } from "node:path";
import { BUILD_FOLDER, type Execution, type Job, type Limits } from "../core/execution.ts";
import type { Ruling } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { ruleOnLimits, type Symptoms } from "../verdict/limits.ts";
import { refusalFor } from "./confinement.ts";
import type { Program } from "./program.ts";

/** A runtime has this if its stderr takes more than the patterns of a `Language` to read. */
export interface CrashReader {
  /** Gives stderr as the program's author should see it. */
  readonly readable?: (program: Program, stderr: string) => string;
  /** Says why it crashed, and where. This takes the place of the `crash` pattern. */
  readonly cause?: (program: Program, run: Execution) => string | undefined;
  /** This takes the place of the `endOfInput` pattern. */
  readonly ranOutOfInput?: (program: Program, run: Execution) => boolean;
  /** Gives advice for a full stack, where stderr shows that no recursion filled it. */
  readonly onFullStack?: (stderr: string) => string | undefined;
}

export function readableStderr(program: Program, { stderr }: Execution): string {
  return program.language.crashReader?.readable?.(program, stderr) ?? withoutBuild(stderr);
}

export function withoutBuild(stderr: string): string {
  return stderr.replaceAll(`${BUILD_FOLDER}/`, "");
}

/** Gives the language's line for the crash, and the innermost place in the main file that stderr names. */
function crashOf(program: Program, { stderr }: Execution): string | undefined {
  const { crash, missingModule } = program.language;
  const error = crash && [...stderr.matchAll(new RegExp(crash, "gm"))].at(-1)?.[0];
  const lines = stderr
    .split(basename(program.main))
    .slice(1)
    .flatMap((after) => /^(?::|", line )(\d+)/.exec(after)?.[1] ?? []);
  const line = stderr.includes("most recent call last") ? lines.at(-1) : lines[0];
  if (!error) return undefined;
  const advice = missingModule?.test(error)
    ? (refusalFor(error, program.refusals) ?? program.adviceOnMissing?.(error))
    : undefined;
  const place = line === undefined ? "" : ` (${program.name}:${line})`;
  return shorten(error, 200) + place + (advice ? `\n${advice}` : "");
}

const RECURSION_OR_ARRAY =
  "Either the recursion was too deep, or a local array is too large. Look for a missing base case, and keep large arrays off the stack.";

function adviceOnFullStack({ language }: Program, { stderr }: Execution): string | undefined {
  if (language.hasArraysOnStack) return RECURSION_OR_ARRAY;
  return language.stackOverflow?.test(stderr) ? language.crashReader?.onFullStack?.(stderr) : undefined;
}

function symptomsOf(program: Program, run: Execution, limits: Limits): Symptoms {
  const onFullStack = adviceOnFullStack(program, run);
  if (run.exitCode === 0) return { onFullStack };
  const { outOfMemory, abortsWhenFull, stackOverflow, crashReader } = program.language;
  const plausible = !abortsWhenFull || (run.signal !== null && run.memoryBytes > limits.memoryBytes / 2);
  return {
    outOfMemory: plausible && outOfMemory?.test(run.stderr),
    stackOverflow: stackOverflow?.test(run.stderr),
    onFullStack,
    error: (crashReader?.cause ?? crashOf)(program, run),
  };
}

/** Whether the run crashed on a read past the end of its input, and on nothing else. */
export function ranOutOfInput(program: Program, run: Execution): boolean {
  const { crashReader, endOfInput } = program.language;
  return crashReader?.ranOutOfInput?.(program, run) ?? endOfInput?.test(run.stderr) ?? false;
}

/** Gives the verdict of a run that broke a limit or crashed, or undefined if it ended well. */
export function ruleOnRun(program: Program, { limits }: Job, run: Execution): Ruling | undefined {
  return ruleOnLimits(run, limits, symptomsOf(program, run, limits));
}
