import type { Content } from "./content.ts";

export interface Limits {
  /** CPU time, user and system, of all threads and child processes. */
  readonly timeMs: number;
  /** Peak resident memory. */
  readonly memoryBytes: number;
  readonly outputBytes: number;
}

/** One run of one command. Plain data, which knows nothing about problems. */
export interface Job {
  readonly command: readonly string[];
  readonly limits: Limits;
  readonly stackBytes: number;
  readonly env?: Readonly<Record<string, string>>;
  readonly stdin?: Content;
  /** Put in the working folder before the run, by relative path. */
  readonly files?: Readonly<Record<string, Content>>;
  /** A folder, made in the working folder, whose files come back in `Execution.files`. */
  readonly collect?: string;
  /** Whatever else decides the result, such as a compiler's version. */
  readonly fingerprint?: string;
  /** Runs even when the cache holds a result: `refresh` replaces that, and `bypass` stores nothing. */
  readonly cache?: "refresh" | "bypass";
}

export type Resource = "cpu" | "wall" | "memory" | "output" | "processes";

/** What a supervisor reports of a run. */
export interface Measurement {
  readonly exitCode: number | null;
  readonly signal: string | null;
  readonly killedFor: Resource | null;
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryBytes: number;
  /** The part of `memoryBytes` that was the main thread's stack. */
  readonly stackBytes: number;
}

export interface Execution extends Measurement {
  readonly stdout: Content;
  /** The end of what was written to stderr. */
  readonly stderr: string;
  readonly files: Readonly<Record<string, Content>>;
  /** Whether this was measured by an earlier command. */
  readonly cached: boolean;
}

export type Executor = (job: Job, signal: AbortSignal) => Promise<Execution>;
