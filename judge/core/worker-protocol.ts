// What the judge and the worker of a lane say to each other, as lines of JSON.
import type { Call } from "./execution.ts";

/** What the worker is told when it starts. */
export interface LaneSettings {
  /** The built program's entry. */
  readonly main: string;
  /** A trial that costs more than this is a suspect. */
  readonly slowMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** These two are those of the lane's `Feed`. */
  readonly answersByStatus?: boolean;
  readonly collect?: string;
  /** The file that counts in place of stdout if it is written, and whether it must be. */
  readonly outputFile?: string;
  readonly needsOutputFile?: boolean;
}

export interface LaneRequest {
  readonly calls: readonly Call<string>[];
  /** Answer after every trial, so that one which never ends is known. */
  readonly oneByOne: boolean;
}

export const FAILURES = ["crash", "hang", "unsupported"] as const;

/** What a trial printed, with any files to collect; or else how it failed, as an index of `FAILURES`. */
export type Result = string | { readonly output: string; readonly files: Record<string, string> } | number;
