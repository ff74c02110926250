import { JudgeFailure } from "../core/errors.ts";
import type { Executor, Job, SandboxMode } from "../core/execution.ts";
import type { Store } from "../store/store.ts";
import { cached } from "./cached.ts";
import { Launcher } from "./launcher.ts";
import { withLibraries } from "./library.ts";
import { localJob, type Toolchains } from "./local-job.ts";
import { openSandbox } from "./sandbox.ts";
import { scheduled } from "./scheduled.ts";
import { supervised } from "./supervised.ts";
import { nativeSupervisor, pollingSupervisor, type Worker } from "./supervisors.ts";
import { WarmSupervisor } from "./warm-supervisor.ts";
import { warm } from "./warm.ts";
import { startWorker } from "./worker.ts";

/** The executors, put together: this machine's, or a queue's. */
export interface Runner {
  readonly execute: Executor;
  readonly startWorker: (job: Job) => Promise<Worker>;
  /** Gives undefined where this machine has no supervisor that stays warm. */
  readonly startWarm: (job: Job, signal: AbortSignal) => Promise<WarmSupervisor | undefined>;
  readonly jobs: number;
  readonly approximate: boolean;
  readonly sandboxed: boolean;
  /** Why there is no sandbox, though one was wanted. */
  readonly noSandboxBecause: string | undefined;
  /** Cancels what is still running, and waits until no process is left. */
  close(): Promise<void>;
}

/** It was asked for, and this machine has none. */
export class NoSandbox extends JudgeFailure {
  readonly reason: string;

  constructor(reason: string) {
    super(`--sandbox on runs nothing without the sandbox, and ${reason}.`);
    this.reason = reason;
  }
}

export async function openRunner(
  store: Store,
  options: { jobs: number; sandbox: SandboxMode; workspace: string; toolchains: Toolchains },
): Promise<Runner> {
  const { jobs, sandbox, workspace, toolchains } = options;
  if (process.platform === "win32")
    throw new JudgeFailure("The judge needs Linux or macOS.\nOn Windows, run it inside WSL.");
  const [native, opened] = await Promise.all([
    nativeSupervisor(store),
    sandbox === "off" ? undefined : openSandbox(store, workspace),
  ]);
  const [confine, noSandboxBecause] =
    typeof opened === "object" ? [undefined, opened.unavailable] : [opened, undefined];
  if (sandbox === "on" && noSandboxBecause) throw new NoSandbox(noSandboxBecause);
  const launcher = new Launcher();
  const workers = new Set<Worker>();
  const onWorker = (worker: Worker): void => {
    workers.add(worker);
    worker.stdout.on(
      "close",
      () =>
        void worker
          .stop()
          .finally(() => workers.delete(worker))
          .catch(() => {}),
    );
    if (isClosed) void worker.stop();
  };
  let isClosed = false;
  const supervisor = { ...(native ?? pollingSupervisor()), confine, onWorker };
  const approximate = !native;
  const sandboxed = confine !== undefined;
  const cold = supervised(supervisor, launcher, store, toolchains);
  const inTurn = scheduled(warm(cold, supervisor, store, toolchains), jobs);
  return {
    execute: cached(withLibraries(inTurn, store, toolchains), store, [approximate, sandboxed]),
    startWorker: async (job) => startWorker(await localJob(job, store, toolchains), supervisor, store),
    startWarm: async (job, signal) =>
      WarmSupervisor.open(await localJob(job, store, toolchains), supervisor, store, signal),
    jobs,
    approximate,
    sandboxed,
    noSandboxBecause,
    async close() {
      isClosed = true;
      await Promise.all([launcher.close(), ...Array.from(workers, (worker) => worker.stop())]);
    },
  };
}
