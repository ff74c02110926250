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
