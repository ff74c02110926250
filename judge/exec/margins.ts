import type { Execution, Job } from "../core/execution.ts";
import { MIB } from "../core/units.ts";

const NEAR = 0.1;
/** It is less than the wall limit's grace, so a shorter pause times nothing out. */
const PAUSE_MS = 400;

export interface KillPoints {
  readonly cpuMs: number;
  readonly wallMs: number;
  readonly memoryBytes: number;
  readonly fileBytes: number;
}

/** Where a run is killed. The verdict goes by the limits themselves, so the grace is never extra time. */
export function killPoints(job: Pick<Job, "limits" | "extraWallMs" | "patience">): KillPoints {
  const { limits, extraWallMs = 0, patience = 1.2 } = job;
  return {
    cpuMs: Math.ceil(limits.timeMs * patience + 30),
    wallMs: Math.ceil(limits.timeMs * Math.max(2, patience) + 500 + extraWallMs),
    memoryBytes: Math.ceil(limits.memoryBytes * 1.15),
    // One byte over shows that the output limit was passed; the floor leaves room for stderr between polls.
    fileBytes: Math.max(limits.outputBytes + 1, 64 * MIB),
  };
}

/** Whether the run, its partner or what watched them stood still, so that their clocks cannot be trusted. */
export function wasPaused({ pausedMs, partner }: Execution): boolean {
  return pausedMs >= PAUSE_MS || (partner !== undefined && wasPaused(partner));
}

/** Whether it spent much of its working time waiting for a core. The judge's own runs have one each, so there was other load. */
export function wasStarved({ cpuMs, activeMs }: Execution): boolean {
  return cpuMs < 0.75 * activeMs;
}

/** Whether it, or its partner, passed a time limit in a way that other work could have a part in. Sleeping is none. */
export function isTooSlow(run: Execution, job: Job): boolean {
  const isPartnerSlow = run.partner && job.partner && isTooSlow(run.partner, job.partner.job);
  return isPartnerSlow || run.killedFor === "cpu" || mayBeFalselySlow(run, job);
}

/** Whether the run was too slow by so little, or with so much waiting, that it is in doubt on any machine. */
export function mayBeFalselySlow(run: Execution, job: Job): boolean {
  const { timeMs } = job.limits;
  if (run.killedFor !== "wall") return run.killedFor === null && run.cpuMs > timeMs;
  const partnerWaitedMs = run.partner ? run.partner.activeMs - run.partner.cpuMs : 0;
  const isLong = (ms: number): boolean => ms > timeMs / 2;
  return run.wallMs > 1.5 * killPoints(job).wallMs || [run.cpuMs, run.activeMs, partnerWaitedMs].some(isLong);
}

/** Whether another run of the same job would surely get the same verdict. */
export function isRepeatable(run: Execution, job: Job): boolean {
  const { limits } = job;
  if (run.disturbed) return false;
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
    run.wallMs >= (1 - NEAR) * killPoints(job).wallMs
  );
}
