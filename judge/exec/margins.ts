import type { Execution, Job } from "../core/execution.ts";
import { MIB } from "../core/units.ts";

const NEAR = 0.1;

export interface KillPoints {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryBytes: number;
  readonly fileBytes: number;
}

/** Where a run is killed. The verdict goes by the limits themselves, so the grace is never extra time. */
export function killPoints({ limits, extraWallMs = 0 }: Pick<Job, "limits" | "extraWallMs">): KillPoints {
  return {
    cpuMs: Math.ceil(limits.timeMs * 1.2 + 30),
    wallMs: Math.ceil(limits.timeMs * 2 + 500 + extraWallMs),
    memoryBytes: Math.ceil(limits.memoryBytes * 1.15),
    // One byte over shows that the output limit was passed; the floor leaves room for stderr between polls.
    fileBytes: Math.max(limits.outputBytes + 1, 64 * MIB),
  };
}

/** Whether the run was too slow in a way that a busy machine could have caused. */
export function mayBeFalselySlow(run: Execution, job: Job): boolean {
  const { limits } = job;
  if (run.killedFor === "wall")
    return run.wallMs > 1.5 * killPoints(job).wallMs || run.cpuMs > limits.timeMs / 2;
  return run.killedFor === null && run.cpuMs > limits.timeMs;
}

/** Whether another run of the same job would surely get the same verdict. */
export function isRepeatable(run: Execution, job: Job): boolean {
  const { limits } = job;
  // A partner's flood is told by the clock.
  if (run.partner?.killedFor === "output") return false;
  if (run.partner && job.partner && !isRepeatable(run.partner, job.partner.job)) return false;
  if (run.killedFor !== null) return !mayBeFalselySlow(run, job);
  const isNear = (used: number, limit: number): boolean => Math.abs(used / limit - 1) <= NEAR;
  const killedFromOutside = ["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"].includes(run.signal ?? "");
  return !(
    killedFromOutside ||
    isNear(run.cpuMs, limits.timeMs) ||
    isNear(run.memoryBytes, limits.memoryBytes) ||
    isNear(run.wallMs, killPoints(job).wallMs)
  );
}
