// The judge and the worker of a lane say these things to each other, as lines of JSON.
import type { Call } from "./execution.ts";

/** The worker is told this when it starts. */
export interface LaneSettings {
  /** The built program starts at this file. */
  readonly main: string;
  /** A trial that takes longer than this counts as a hang, and goes to a real process. */
  readonly slowMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** These two come from the lane's `Feed`. */
  readonly answersByStatus?: boolean;
  readonly collect?: string;
  /** This file counts in place of stdout if it is written, and `needsOutputFile` says that it must be. */
  readonly outputFile?: string;
  readonly needsOutputFile?: boolean;
}

export interface LaneRequest {
  readonly calls: readonly Call<string>[];
  /** The worker answers after every trial, so that one which never ends is known. */
  readonly oneByOne: boolean;
}

export const FAILURES = ["crash", "hang", "unsupported"] as const;

/** This is what a trial printed, with any files to collect; or else how it failed, as an index of `FAILURES`. */
export type TrialResult =
  | string
  | { readonly output: string; readonly files: Record<string, string> }
  | number;
