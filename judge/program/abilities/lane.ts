// How a language's program is run on many inputs at less than the cost of a process each. search/lanes/ does it.
import type { Limits } from "../../core/execution.ts";
import type { Bytes } from "../../exec/records.ts";
import type { Store } from "../../store/store.ts";
import type { Program } from "../program.ts";

/** What a trial costs, in notional milliseconds. */
export interface Prices {
  readonly inLane: number;
  readonly inProcess: number;
  readonly step: number;
  readonly character: number;
}

/** A command into which exec/fork-server.c is loaded. */
export interface ForkServer {
  readonly command: readonly string[];
  /** How many of its first words the program does not see. */
  readonly ownWords: number;
  /** These are there only while it starts. */
  readonly files: Readonly<Record<string, Bytes>>;
  readonly env: Readonly<Record<string, string>>;
}

/** Gives the reason where there can be none. */
export type MakeForkServer = (store: Store, program: Program, limits: Limits) => ForkServer | string;

export const OWN_COMMAND = "judge.yaml runs it with a command that its lane does not know";

/** A long-lived process that runs the program again and again, and speaks core/worker-protocol.ts. */
export interface LaneWorker {
  /** The file of the judge's that is the worker. */
  readonly asset: string;
  /** The program's run command, with the worker in front of it. */
  readonly command: (program: Program, hasDeepStack: boolean) => string[];
  /** Whether this note on a real run shows that the worker needs a deep stack. */
  readonly needsDeepStack: (note: string) => boolean;
}

export type FastLane = { readonly prices: Prices } & (
  | { readonly worker: LaneWorker }
  | { readonly forkServer: MakeForkServer }
);
