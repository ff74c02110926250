import type { Call, Job, Limits } from "../../core/execution.ts";
import type { Services } from "../../grade/services.ts";
import type { NamedFiles } from "../../problem/rules.ts";
import type { Program } from "../../program/program.ts";

export interface Output {
  readonly kind: "output";
  readonly output: string;
  readonly cpuMs?: number;
  readonly notes?: readonly string[];
  /** What it left in the feed's `collect` folder. */
  readonly files?: Readonly<Record<string, string>>;
}

/** How one trial ended. A `crash` is any bad end but a `hang`; `unsupported` says that the lane cannot run it. */
export type Outcome =
  | Output
  | { readonly kind: "crash" | "hang" | "unsupported"; readonly output?: undefined };

/** How a program is given an input of type `T`, and what counts as its output. feeds.ts has the kinds. */
export interface Feed<T> extends Pick<Job, "collect"> {
  /** Why only real processes will do. */
  readonly obstacle?: string;
  /** For a solution, which may write its output to a file. */
  readonly files?: NamedFiles;
  /** The output is the exit status, in digits. */
  readonly answersByStatus?: boolean;
  callFor(input: T): Call<string>;
  /** The same trial in a real, limited process. */
  runPlain(services: Services, task: Task<T>, input: T): Promise<Outcome>;
}

/** What a lane is opened for. */
export interface Task<T = string> {
  readonly program: Program;
  readonly limits: Limits;
  readonly feed: Feed<T>;
  /** Otherwise it starts with the runtime's own stack, as a solution's first run does. */
  readonly hasDeepStack?: boolean;
}

/** What a trial costs, the cheapest first: a call in a worker, a fork, or a new process. */
export const COSTS = ["call", "fork", "process"] as const;

export type Cost = (typeof COSTS)[number];

export function highestCost(costs: readonly Cost[]): Cost {
  return COSTS.findLast((cost) => costs.includes(cost)) ?? "call";
}

/** Runs one program on many inputs. It gives outcomes, never verdicts: only the grader gives those. */
export interface Lane<T = string> {
  readonly cost: Cost;
  /** Set once the lane has found that it cannot hold the program at all. */
  readonly obstacle?: string;
  /**
   * The outcomes of the first inputs, and of one at least. Only the last may be no output. A lane also stops early
   * once it has run long or printed much. Calls may overlap.
   */
  run(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]>;
  /** Is told that a real process gave this output where the lane gave none. Says whether it is still to be trusted. */
  recover?(input: T, real: Output, signal: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}
