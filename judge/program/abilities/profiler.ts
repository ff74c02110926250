// A profiler builds a program that samples its own stack, and reads what that left behind.
import type { Execution } from "../../core/execution.ts";
import type { Builder } from "../builder.ts";
import type { BuildRequest, BuildServices, Program } from "../program.ts";

/** A run leaves its samples in this folder of its working folder. */
export const PROFILE_FOLDER = "judge-profile";

/** A sample is some CPU time, with the innermost of the user's own functions that was running. */
export interface ProfileSample {
  readonly ms: number;
  /** The function's name is in brackets where it is none of the user's, as for the garbage collector. */
  readonly name: string;
  /** The path is absolute. */
  readonly path?: string;
  readonly line?: number;
  /** This library function had the time, where the line that called it is not known. */
  readonly inside?: string;
}

export interface Profiled {
  readonly program: Program;
  /** Its run needs this many times the usual time limit. */
  readonly patience: number;
  /** Reads the samples that a run left in `PROFILE_FOLDER`. */
  readonly read: (run: Execution) => Promise<ProfileSample[]> | ProfileSample[];
}

export type Profiler = (
  services: BuildServices & { readonly build: Builder },
  request: BuildRequest,
  plain: Program,
  timeMs: number,
) => Promise<Profiled> | Profiled;

/** A sample has this name where none of the user's functions was running. */
export const OUTSIDE_USER_CODE = "(libraries and the runtime)";
