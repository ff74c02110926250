// A look at a queue, which runs nothing.
import { errorMessage } from "../../core/errors.ts";
import { RedisFault } from "./faults.ts";
import { infoOf } from "./fitness.ts";
import { Pool } from "./pool.ts";
import type { Server } from "./redis.ts";
import type { WorkerInfo } from "./wire.ts";

export interface QueueStatus {
  /** It is Redis's host and port. */
  readonly server: string;
  readonly reached: boolean;
  /** It is true for TLS with a certificate that verifies. */
  readonly encrypted: boolean;
  /** Redis allows all that the queue needs. */
  readonly usable: boolean;
  readonly unusableBecause: string | null;
  /** It is null, like `eviction`, where the user may not ask. */
  readonly version: string | null;
  /** The policy by which Redis drops keys when it is full, if it does. */
  readonly eviction: string | null;
  readonly workers: readonly WorkerInfo[];
}

async function lookInto(server: Server): Promise<Pick<QueueStatus, "version" | "eviction" | "workers">> {
  const { redis, close } = await server.open();
  const pool = new Pool(redis);
  const [info] = await Promise.all([infoOf(redis), pool.refresh()]).finally(close);
  const { redis_version: version = null, maxmemory, maxmemory_policy: policy = null } = info;
  return {
    version,
    eviction: maxmemory === "0" || policy === "noeviction" ? null : policy,
    workers: pool.workers.toSorted((a, b) => a.name.localeCompare(b.name)),
  };
}

export async function queueStatus(server: Server): Promise<QueueStatus> {
  const state = (
    reached: boolean,
    fault: string | null,
  ): Omit<QueueStatus, "version" | "eviction" | "workers"> => ({
    server: server.name,
    reached,
    encrypted: reached && server.isEncrypted,
    usable: fault === null,
    unusableBecause: fault,
  });
  try {
    return { ...state(true, null), ...(await lookInto(server)) };
  } catch (error) {
    const reached = !(error instanceof RedisFault) || error.kind === "unready" || error.kind === "refused";
    return { ...state(reached, errorMessage(error)), version: null, eviction: null, workers: [] };
  }
}
