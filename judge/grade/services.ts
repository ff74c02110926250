import type { JudgeEvent } from "../core/events.ts";
import type { Toolchains } from "../exec/local-job.ts";
import type { Runner } from "../exec/runner.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { Builder } from "../program/builder.ts";
import type { Language } from "../program/languages.ts";
import type { Store } from "../store/store.ts";

/** All that is needed for work that runs no program. One set serves one command. */
export interface FileServices {
  readonly workspace: Workspace;
  /** Where the user's relative paths start. */
  readonly cwd: string;
  readonly store: Store;
  readonly languages: readonly Language[];
  readonly toolchains: Toolchains;
  readonly signal: AbortSignal;
  readonly emit: (event: JudgeEvent) => void;
}

/** What everything from here up works with. */
export interface Services extends FileServices {
  readonly runner: Runner;
  readonly build: Builder;
}

export function warn(services: FileServices, message: string): void {
  services.emit({ kind: "warning", message });
}

/** Announces `total` steps, and returns what to call after each. */
export function countSteps(services: Services, activity: string, total: number): (steps?: number) => void {
  let done = 0;
  const step = (steps = 1): void =>
    services.emit({ kind: "progress", activity, done: (done += steps), total });
  step(0);
  return step;
}
