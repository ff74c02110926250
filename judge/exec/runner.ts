import { mkdirSync } from "node:fs";
import { hostname } from "node:os";
import { JudgeFailure } from "../core/errors.ts";
import type { Executor, Job } from "../core/execution.ts";
import type { Store } from "../store/store.ts";
import { cached } from "./cached.ts";
import { Launcher } from "./launcher.ts";
import { scheduled } from "./scheduled.ts";
import { supervised } from "./supervised.ts";
import { nativeSupervisor, pollingSupervisor } from "./supervisors.ts";
import { startWorker, type Worker } from "./worker.ts";

/** This machine's executors, put together. */
export interface Runner {
  readonly execute: Executor;
  readonly startWorker: (job: Job) => Promise<Worker>;
  readonly jobs: number;
  readonly approximate: boolean;
  readonly sandboxed: boolean;
  /** Cancels what is still running, and waits until no process is left. */
  close(): Promise<void>;
}

export async function openRunner(store: Store, jobs: number): Promise<Runner> {
  if (process.platform === "win32") {
    throw new JudgeFailure("The judge needs Linux or macOS.\nOn Windows, run it inside WSL.");
  }
  const supervisor = (await nativeSupervisor(store)) ?? pollingSupervisor();
  const launcher = new Launcher();
  const workers = new Set<Worker>();
  const { approximate } = supervisor;
  const execute = scheduled(supervised(supervisor, launcher, store), jobs);
  return {
    execute: cached(execute, store, [hostname(), approximate]),
    jobs,
    approximate,
    sandboxed: false,
    async startWorker(job) {
      const folder = store.scratchPath();
      mkdirSync(folder);
      const worker = await startWorker(job, supervisor, folder);
      workers.add(worker);
      worker.stdout.on("close", () => workers.delete(worker));
      return worker;
    },
    close: async () =>
      void (await Promise.all([launcher.close(), ...Array.from(workers, (worker) => worker.stop())])),
  };
}
