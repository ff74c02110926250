import type { Limits } from "../../core/execution.ts";
import type { Rules } from "../../problem/rules.ts";
import type { Program } from "../../program/program.ts";

/** How one trial ended. A `crash` is any bad end but a `hang`; `unsupported` says that the lane cannot run it. */
export type Outcome =
  | {
      readonly kind: "output";
      readonly output: string;
      readonly cpuMs?: number;
      readonly notes?: readonly string[];
    }
  | { readonly kind: "crash" | "hang" | "unsupported"; readonly output?: undefined };

/** What a lane is opened for. */
export interface Task {
  readonly program: Program;
  readonly limits: Limits;
  /** An input is handed over as a case's is; or, to a generator, as the first argument. */
  readonly feed:
    | { readonly kind: "case"; readonly rules: Rules }
    | { readonly kind: "seed"; readonly args: readonly string[] };
  /** Otherwise it starts with the runtime's own stack, as a solution's first run does. */
  readonly hasDeepStack?: boolean;
}

/** Runs one program on many inputs. It gives outcomes, never verdicts: only the grader gives those. */
export interface Lane {
  /** Whether a trial costs far less than starting a process. */
  readonly isCheap: boolean;
  /** In order, up to and including the first that is no output. Calls may overlap. */
  run(inputs: readonly string[], signal: AbortSignal): Promise<Outcome[]>;
  /** Is told that a real process gave this output where the lane gave none. Says whether it is still to be trusted. */
  recover?(input: string, real: Outcome & { kind: "output" }, signal: AbortSignal): Promise<boolean>;
  close(): Promise<void>;
}
