import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { Executor } from "../core/execution.ts";
import { mayBeFalselySlow } from "./margins.ts";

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

/** Runs at most `jobs` at a time. A run that was only just too slow is run again, alone, and the better counts. */
export function scheduled(execute: Executor, jobs: number): Executor {
  const slots = pLimit(jobs);
  return async (job, signal) => {
    const first = await slots(execute, job, signal);
    // The next job gets to start first, so that it runs while this one's result is dealt with.
    if (slots.activeCount > 0) await nextTurn();
    if (!mayBeFalselySlow(first, job)) return first;
    const second = await alone(slots, () => execute(job, signal));
    return first.killedFor === null && first.cpuMs < second.cpuMs ? first : second;
  };
}
