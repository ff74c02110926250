import { join } from "node:path";
import type { Writable } from "node:stream";
import { removeTree } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import { withoutInherited } from "./descriptors.ts";
import type { LocalJob } from "./local-job.ts";
import { MINIMAL_ENV } from "./machine.ts";
import { killPoints, type KillPoints } from "./margins.ts";
import { stage } from "./supervised.ts";
import { startingEnv, supervisorCommand, type Supervisor, type Worker } from "./supervisors.ts";

const FOR_EVER_MS = 1e12;

/** By default only its memory is limited: its owner keeps the time. */
export async function startWorker(
  job: LocalJob,
  supervisor: Supervisor,
  store: Store,
  kill: KillPoints = {
    ...killPoints(job),
    cpuMs: FOR_EVER_MS,
    wallMs: FOR_EVER_MS,
    memoryBytes: job.limits.memoryBytes,
  },
): Promise<Worker> {
  const { execa } = await import("execa");
  const folder = store.scratchPath();
  const cwd = join(folder, "work");
  stage(job, folder, store);
  const [program, ...words] = withoutInherited(supervisorCommand(supervisor, job, cwd, kill));
  const child = execa(program, words, {
    cwd,
    env: { ...MINIMAL_ENV, PWD: cwd, ...startingEnv(supervisor, job, cwd) },
    extendEnv: false,
    detached: true,
    buffer: false,
    reject: false,
    stdio: ["pipe", "pipe", "ignore", "pipe", "pipe", "pipe"],
  });
  child.stdin.on("error", () => {});
  const lifeline = (child.stdio as unknown as Writable[])[4];
  let stopped: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    lifeline.end();
    child.stdin.end();
    await child;
    removeTree(folder);
  };
  const worker = { stdin: child.stdin, stdout: child.stdout, stop: () => (stopped ??= stop()) };
  supervisor.onWorker?.(worker);
  return worker;
}
