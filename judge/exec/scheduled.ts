import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Execution, Executor, Job } from "../core/execution.ts";
import { watchLoad } from "./load.ts";
import { isTooSlow, killPoints, mayBeFalselySlow, wasPaused, wasStarved } from "./margins.ts";
import { SlowPrograms } from "./slow-programs.ts";

/** A program that stops itself is paused every time. */
const MOST_PAUSED_RUNS = 3;
const MOST_CONFIRMATIONS = 2;
/** A run that takes so many times the limit is far too slow. Other work that shares a cache can treble a run's CPU time. */
const PATIENCE = { quiet: 2, busy: 4 };

/** Takes every slot first. The queue is first in, first out, so two such tasks cannot block each other. */
async function alone<T>(slots: LimitFunction, task: () => Promise<T>): Promise<T> {
  let release: (() => void) | undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  const takeSlot = (): Promise<void> =>
    new Promise((taken) => {
      void slots(() => {
        taken();
        return released;
      });
    });
  await Promise.all(Array.from({ length: slots.concurrency }, takeSlot));
  try {
    return await task();
  } finally {
    release?.();
  }
}

const undisturbed = (run: Execution): Execution => ({ ...run, disturbed: undefined });

/** What befell a run after its usual kill point must not change its verdict, unless it only ended well. */
function better(job: Job, first: Execution, second: Execution): Execution {
  const endedWell = second.exitCode === 0 && second.partner?.exitCode === job.partner?.success;
  const counts = second.cpuMs <= killPoints(job).cpuMs || (endedWell && second.killedFor === null);
  return counts && (first.killedFor !== null || second.cpuMs <= first.cpuMs) ? second : first;
}

/**
 * Runs at most `jobs` at a time. A run that was paused is run again. One that the machine may have made too slow is run
 * again alone, and the better counts. Where the doubt remains, the result is marked as `disturbed`.
 */
export function scheduled(execute: Executor, jobs: number, watch = watchLoad): Executor {
  const slots = pLimit(jobs);
  const programs = new SlowPrograms();

  const attempt: Executor = async (job, signal) => {
    for (let runs = 1; ; runs++) {
      const wasBusy = watch();
      const run = await execute(job, signal);
      // A build that worked made the same files, however long it stood still.
      if (job.isBuild && run.exitCode === 0) return run;
      if (wasPaused(run) && runs < MOST_PAUSED_RUNS) continue;
      if (job.isTimed) programs.noteRun(job, run);
      const disturbed =
        wasPaused(run) || (isTooSlow(run, job) && wasBusy(run.cpuMs + (run.partner?.cpuMs ?? 0)));
      return disturbed ? { ...run, disturbed } : run;
    }
  };

  /** It is called alone, so a run that is disturbed even now was slowed by other work than the judge's. */
  async function confirm(job: Job, first: Execution, signal: AbortSignal): Promise<Execution> {
    const isPatient = job.isTimed && first.cpuMs > job.limits.timeMs;
    let best = first;
    for (let runs = 0; runs < MOST_CONFIRMATIONS; runs++) {
      const patience = runs > 0 || wasStarved(first) ? PATIENCE.busy : PATIENCE.quiet;
      const run = await attempt(isPatient ? { ...job, patience } : job, signal);
      best = better(job, best, run);
      const wasStillGoing = isPatient && run.killedFor !== null && run.cpuMs > killPoints(job).cpuMs;
      const isSure = !run.disturbed || (wasStillGoing && patience === PATIENCE.busy && !wasPaused(run));
      if (isSure && wasStillGoing) programs.noteFarTooSlow(job);
      if (isSure) return undisturbed(best);
    }
    return { ...best, disturbed: true };
  }

  return async (job, signal) => {
    const first = await slots(attempt, job, signal);
    // The next job gets to start first, so that it runs while this one's result is dealt with.
    if (slots.activeCount > 0) await nextTurn();
    const confirmAlone = (): Promise<Execution> => {
      signal.throwIfAborted();
      return alone(slots, () => confirm(job, first, signal));
    };
    if (mayBeFalselySlow(first, job)) return confirmAlone();
    if (!(job.isTimed && first.disturbed && first.killedFor === "cpu")) return first;
    return programs.inTurn(job, () => {
      if (!programs.isFarTooSlow(job)) return confirmAlone();
      return Promise.resolve(wasStarved(first) || wasPaused(first) ? first : undisturbed(first));
    });
  };
}
