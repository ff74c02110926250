// This reads why a program crashed from what Node wrote to stderr.
import type { Execution } from "../../core/execution.ts";
import type { Program } from "../../program/program.ts";
import type { CrashReader } from "../../program/symptoms.ts";
import { stemOf } from "../../store/paths.ts";
import { adviceOnError } from "./hints.ts";
import { ON_OVERFLOW, overflowIn } from "./overflow.ts";
import { nodeError, originsOf, traceToSource } from "./trace.ts";

const UNSETTLED_AWAIT = 13;

/** Finds why the build left out the file that was then not found. Other files may have been left out too. */
function refusalBehind(error: string, { refusals }: Program): string | undefined {
  const missing = /Cannot find module '([^']+)'/.exec(error)?.[1];
  return missing && refusals?.find((refusal) => refusal.includes(stemOf(missing)));
}

/** Node does not throw at the end of the input: the promise of a line is never kept. */
function awaitsInVain(program: Program, { exitCode, stderr }: Execution): boolean {
  return (
    exitCode === UNSETTLED_AWAIT &&
    nodeError(program, stderr) === undefined &&
    originsOf(program).some(([name]) => /\bawait\b/.test(program.textOf(name)))
  );
}

function causeOf(program: Program, run: Execution): string | undefined {
  const error = nodeError(program, run.stderr);
  if (error === undefined)
    return awaitsInVain(program, run)
      ? `exited with status ${run.exitCode}\nNode does so when a top-level await waits for something that never comes.`
      : undefined;
  const advice = adviceOnError(error) ?? refusalBehind(error, program);
  return advice ? `${error}\n${advice}` : error;
}

export const CRASH_READER: CrashReader = {
  readable: traceToSource,
  cause: causeOf,
  ranOutOfInput: awaitsInVain,
  onFullStack(stderr) {
    const cause = overflowIn(stderr);
    // Where the stack is as large as the memory, a long trace comes of a recursion, whatever its last call was.
    return cause === "arguments" || cause === "inside" ? ON_OVERFLOW[cause] : undefined;
  },
};
