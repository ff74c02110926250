import type { JudgeEvent } from "../core/events.ts";
import type { Runner } from "../exec/runner.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { Builder } from "../program/builder.ts";
import type { Language } from "../program/languages.ts";
import type { Store } from "../store/store.ts";

/** What everything from here up works with. One set serves one command. */
export interface Services {
  readonly workspace: Workspace;
  /** Where the user's relative paths start. */
  readonly cwd: string;
  readonly store: Store;
  readonly runner: Runner;
  readonly languages: readonly Language[];
  readonly build: Builder;
  readonly signal: AbortSignal;
  readonly emit: (event: JudgeEvent) => void;
}

export function warn(services: Services, message: string): void {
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
