// A worker: it says that it is there, and takes jobs from its queue until it is told to stop.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { abortAfter } from "../../core/deadline.ts";
import { errorCode, errorMessage } from "../../core/errors.ts";
import { hashValue } from "../../store/hash.ts";
import type { Store } from "../../store/store.ts";
import { isReply, QueueError, RedisFault } from "./faults.ts";
import { SharedFiles } from "./files.ts";
import type { Server } from "./redis.ts";
import { jobTaker, type WorkerResources } from "./take-job.ts";
import { addressSchema, EXPIRY_SECONDS, KEYS, PREFIX, type WorkerInfo, type JobReply } from "./wire.ts";

export interface ServeOptions extends Omit<WorkerResources, "files"> {
  readonly server: Server;
  readonly store: Store;
  readonly presence: Omit<WorkerInfo, "queue">;
  /** This worker has been ready before. */
  readonly isResuming?: boolean;
  readonly onReady: () => void;
  readonly onJob: () => void;
  readonly notify: (message: string) => void;
}

const BEAT_MS = 1000;
/** After so long without a sign of life, a worker counts as dead, and its jobs go to others. */
const LIFE_MS = 6000;
/** A job under which so many workers have died may be what kills them. */
const MOST_STALLS = 3;
/** What the runs under way get to end in, once the worker is to stop. */
const PARTING_MS = 3000;

const aborted = async (signal: AbortSignal): Promise<unknown> => signal.aborted || once(signal, "abort");

/** Serves until it is told to stop, or until the link fails. It then gives the cause. */
async function serveOnce(id: string, options: ServeOptions, stop: AbortSignal): Promise<unknown> {
  const { server, store, presence, onReady, onJob, notify } = options;
  const { Worker } = await import("bullmq");
  const link = await server.open().catch((fault: RedisFault) => fault);
  if (link instanceof RedisFault) return link;
  const { redis, listener } = link;
  const queue = hashValue(Object.keys(presence.languages).toSorted());
  const take = jobTaker({ ...options, files: new SharedFiles(redis, store) });
  const running = new Map<string, AbortController>();
  const broken = new AbortController();
  const fail = (error: unknown): void => broken.abort(error);

  async function answer(client: string, reply: JobReply): Promise<void> {
    const key = KEYS.replies(client);
    await Promise.all([redis.rpush(key, JSON.stringify(reply)), redis.expire(key, EXPIRY_SECONDS)]);
    onJob();
    // If Redis has denied it a file, this worker would spoil each job that it takes.
    if ("error" in reply.outcome) await server.check();
  }

  async function work(data: unknown, stalls: number): Promise<void> {
    const address = addressSchema.parse(data);
    const cancel = new AbortController();
    running.set(address.id, cancel);
    const outcome: JobReply["outcome"] =
      stalls >= MOST_STALLS
        ? { error: `${stalls} workers died or hung while they ran it` }
        : await take((data as { job?: unknown }).job, cancel.signal);
    running.delete(address.id);
    if (!cancel.signal.aborted)
      await answer(address.client, { id: address.id, worker: presence.name, outcome }).catch(fail);
  }

  const worker = new Worker(queue, ({ data, stalledCounter }) => work(data, stalledCounter), {
    connection: redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    concurrency: presence.jobs,
    lockDuration: LIFE_MS,
    lockRenewTime: 2 * BEAT_MS,
    stalledInterval: BEAT_MS,
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: BEAT_MS,
  });
  // BullMQ would try again for ever. Its other errors are of one job, such as a lock that lapsed.
  worker.on("error", (error) => (isReply(error) || errorCode(error)) && fail(error));
  worker.on("failed", (_job, error) => {
    if (isReply(error)) fail(error);
    else notify(`A job failed: ${errorMessage(error).split("\n")[0]}`);
  });
  for (const connection of [redis, listener]) connection.on("end", fail);
  listener.on("message", (_channel, cancelled: string) => running.get(cancelled)?.abort());
  const beat = (): Promise<unknown> =>
    Promise.all([
      redis.set(KEYS.worker(id), JSON.stringify({ ...presence, queue }), "PX", LIFE_MS),
      redis.sadd(KEYS.workers, id),
      redis.pexpire(KEYS.workers, LIFE_MS),
    ]);
  const ended = AbortSignal.any([stop, broken.signal]);
  const beating = setInterval(() => void beat().catch(fail), BEAT_MS);
  Promise.all([listener.subscribe(KEYS.cancel), worker.waitUntilReady(), beat()]).then(
    () => ended.aborted || onReady(),
    fail,
  );
  await aborted(ended);

  clearInterval(beating);
  const parted = worker.close(broken.signal.aborted).then(() => redis.del(KEYS.worker(id)));
  await Promise.race([parted.catch(() => {}), aborted(abortAfter(PARTING_MS, broken.signal))]);
  // BullMQ then cannot mark these runs as done. Their locks lapse, and other workers take them.
  link.close();
  running.forEach((cancel) => cancel.abort());
  void worker.disconnect().catch(() => {});
  return broken.signal.reason;
}

/** Once it has been ready, a worker outlasts a fault that may pass, such as a Redis that restarts. */
export async function serve(options: ServeOptions, stop: AbortSignal): Promise<void> {
  const { server, notify } = options;
  const id = randomUUID();
  let wasReady = options.isResuming ?? false;
  let outage: string | undefined;
  function onReady(): void {
    if (outage) notify(`Redis at ${server.name} is back.`);
    if (!wasReady) options.onReady();
    [wasReady, outage] = [true, undefined];
  }

  while (!stop.aborted) {
    const error = await serveOnce(id, { ...options, onReady }, stop);
    if (stop.aborted) return;
    const fault = error instanceof RedisFault ? error : await server.diagnose(error);
    if (fault && !(wasReady && fault.mayPass)) throw fault;
    const lost = `The connection to Redis at ${server.name} was lost.`;
    if (!wasReady) throw new QueueError(`${lost}\nStart the worker again.`);
    const cause = fault?.kind === "unready" ? fault.message.split("\n")[0] : lost;
    if (cause !== outage) notify(`${cause} Trying again.`);
    outage = cause;
    await sleep(BEAT_MS);
  }
}
