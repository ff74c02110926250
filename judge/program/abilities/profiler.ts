// A profiler builds a program that samples its own stack, and reads what that left behind.
import type { Execution } from "../../core/execution.ts";
import type { Builder } from "../builder.ts";
import type { BuildRequest, BuildServices, Program } from "../program.ts";

/** Where a run leaves its samples, in its working folder. */
export const PROFILE_FOLDER = "judge-profile";

/** Some CPU time, and the innermost of the user's own functions that was running. */
export interface Sample {
  readonly ms: number;
  /** In brackets where it is none of the user's, as for the garbage collector. */
  readonly name: string;
  /** Absolute. */
  readonly path?: string;
  readonly line?: number;
  /** The library function that had the time, where the line that called it is not known. */
  readonly inside?: string;
}

export interface Profiled {
  readonly program: Program;
  /** How many times the usual time limit its run needs. */
  readonly patience: number;
  readonly read: (run: Execution) => Promise<Sample[]> | Sample[];
}

export type Profiler = (
  services: BuildServices & { readonly build: Builder },
  request: BuildRequest,
  plain: Program,
  timeMs: number,
) => Promise<Profiled> | Profiled;

export const OUTSIDE = "(libraries and the runtime)";
