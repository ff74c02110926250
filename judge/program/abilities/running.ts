// A language may ask for these in the runs of its programs.
import type { Execution, Limits } from "../../core/execution.ts";
import type { Ruling } from "../../core/verdict.ts";
import type { Language } from "../language.ts";

export interface RuledRun extends Ruling {
  readonly run: Execution;
}

/** Decides which commands are tried on a case, and which run counts. */
export type Rerun = <T extends RuledRun>(
  language: Language,
  limits: Limits,
  attempt: (command: readonly string[]) => Promise<T>,
) => Promise<T>;

/**
 * A runtime that lets garbage fill its heap needs a heap that leaves room for the runtime itself. A program that runs
 * out of that heap within the limit is run again with the command that `withWholeHeap` gives.
 */
export function retryWithWholeHeap(withWholeHeap: (run: readonly string[]) => readonly string[]): Rerun {
  return retryOnMemory(withWholeHeap, ({ memoryBytes }, limits) => memoryBytes <= limits.memoryBytes);
}

/** Runs a program that is MLE once more with another command, where `mayHelp` says so of the first run. */
export function retryOnMemory(
  commandFor: (run: readonly string[]) => readonly string[],
  mayHelp: (first: Execution, limits: Limits) => boolean,
): Rerun {
  return async ({ run }, limits, attempt) => {
    const first = await attempt(run);
    if (first.verdict !== "MLE" || !mayHelp(first.run, limits)) return first;
    const second = await attempt(commandFor(run));
    // Time that went on collecting does not make a program too slow.
    return second.verdict === "TLE" ? first : second;
  };
}

/**
 * A runtime has this if it acts otherwise on a file than on a pipe, and then gets pipes. The rest get files, which they
 * may want to map.
 */
export interface Pipes {
  /** Says whether a source has a call that loses output when the pipe's reader lags. */
  readonly mayLoseOutput: (source: string) => boolean;
  /** Such a program gets this note when it prints more than a pipe holds. */
  readonly onLostOutput: string;
  /** This is said of an interactor whose memory grows, since the runtime queues what the pipe cannot take. */
  readonly onQueuedOutput: string;
}
