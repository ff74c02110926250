// The workers that a queue has just now, and which of them a job goes to.
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { groupBy, sumOf } from "../../core/collections.ts";
import { KEYS, workerInfoSchema, type WorkerInfo } from "./wire.ts";

const LOOK_EVERY_MS = 100;

export class Pool {
  workers: readonly WorkerInfo[] = [];
  /** It holds every worker that was ever there, by name. */
  readonly seen = new Map<string, WorkerInfo>();
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async refresh(): Promise<void> {
    const ids = await this.#redis.smembers(KEYS.workers);
    const texts = ids.length > 0 ? await this.#redis.mget(ids.map(KEYS.worker)) : [];
    const lapsed = ids.filter((_, at) => texts[at] === null);
    if (lapsed.length > 0) await this.#redis.srem(KEYS.workers, lapsed);
    this.workers = texts.flatMap((text) => (text === null ? [] : workerInfoSchema.parse(JSON.parse(text))));
    for (const worker of this.workers) this.seen.set(worker.name, worker);
  }

  get slots(): number {
    return sumOf(this.workers, ({ jobs }) => jobs);
  }

  having(needs: readonly string[]): WorkerInfo[] {
    return this.workers.filter(({ languages }) => needs.every((need) => Object.hasOwn(languages, need)));
  }

  /** Does what `having` does, but waits until `due` for the first of them. */
  async awaiting(needs: readonly string[], due: number, signal: AbortSignal): Promise<WorkerInfo[]> {
    while (this.having(needs).length === 0 && Date.now() < due) {
      await sleep(LOOK_EVERY_MS, undefined, { signal });
      await this.refresh();
    }
    return this.having(needs);
  }
}

/** The queue of these workers that has the fewest runs under way for its size. */
export function leastBusy(workers: readonly WorkerInfo[], underWay: (queue: string) => number): string {
  const loads = Array.from(
    groupBy(workers, ({ queue }) => queue),
    ([queue, own]) => ({
      queue,
      load: (underWay(queue) + 1) / sumOf(own, ({ jobs }) => jobs),
    }),
  );
  return loads.reduce((a, b) => (b.load < a.load ? b : a)).queue;
}
