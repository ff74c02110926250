// What a language may ask for in the runs of its programs.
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

/** For a runtime that takes other paths for a file than for a pipe. The rest get files, which they may want to map. */
export interface Pipes {
  /** Whether a source has a call that loses output when the pipe's reader lags. */
  readonly mayLoseOutput: (source: string) => boolean;
  /** The note for such a program, when it prints more than a pipe holds. */
  readonly onLostOutput: string;
  /** What to say of an interactor that swells, since the runtime queues what the pipe cannot take. */
  readonly onQueuedOutput: string;
}
