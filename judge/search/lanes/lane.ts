import type { Call, Job, Limits } from "../../core/execution.ts";
import type { Services } from "../../grade/services.ts";
import type { NamedFiles } from "../../problem/rules.ts";
import type { Program } from "../../program/program.ts";

export interface TrialOutput {
  readonly kind: "output";
  readonly output: string;
  readonly cpuMs?: number;
  readonly notes?: readonly string[];
  /** It left these files in the feed's `collect` folder. */
  readonly files?: Readonly<Record<string, string>>;
}

/**
 * This is how one trial ended. A `crash` is any bad end but a `hang`; `unsupported` says that the lane cannot run it.
 */
export type Outcome =
  | TrialOutput
  | { readonly kind: "crash" | "hang" | "unsupported"; readonly output?: undefined };

/** A feed says how a program is given an input of type `T`, and what counts as its output. feeds.ts has the kinds. */
export interface Feed<T> extends Pick<Job, "collect"> {
  /** This says why only real processes will do. */
  readonly obstacle?: string;
  /** A solution has these, since it may write its output to a file. */
  readonly files?: NamedFiles;
  /** The output is the exit status, in digits. */
  readonly answersByStatus?: boolean;
  callFor(input: T): Call<string>;
  /** Runs the same trial in a real, limited process. */
  runPlain(services: Services, task: LaneTask<T>, input: T): Promise<Outcome>;
}

/** A lane is opened for one task. */
export interface LaneTask<T = string> {
  readonly program: Program;
  readonly limits: Limits;
  readonly feed: Feed<T>;
  /** Without this, it starts with the runtime's own stack, as a solution's first run does. */
  readonly hasDeepStack?: boolean;
}

/** A trial costs a call in a worker, a fork, or a new process. The cheapest comes first. */
export const COSTS = ["call", "fork", "process"] as const;

export type TrialCost = (typeof COSTS)[number];

export function highestCost(costs: readonly TrialCost[]): TrialCost {
  return COSTS.findLast((cost) => costs.includes(cost)) ?? "call";
}

/** A lane runs one program on many inputs. It gives outcomes, never verdicts: only the grader gives those. */
export interface Lane<T = string> {
  readonly cost: TrialCost;
  /** This is set once the lane has found that it cannot hold the program at all. */
  readonly obstacle?: string;
  /**
   * Gives the outcomes of the first inputs, and of one at least; only the last may be no output. A lane also stops
   * early once it has run long or printed much. Calls may overlap.
   */
  run(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]>;
  /**
   * Tells the lane that a real process gave this output where it gave none. It answers whether it is still to be
   * trusted.
   */
  recover?(input: T, real: TrialOutput, signal: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}
