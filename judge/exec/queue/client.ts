// The executor that has other machines run its jobs.
import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import { errorMessage, JudgeError, JudgeFailure } from "../../core/errors.ts";
import type { Execution, Job } from "../../core/execution.ts";
import type { Store } from "../../store/store.ts";
import { contentsOf } from "../cached.ts";
import { QueueError, WITHOUT_QUEUE } from "./faults.ts";
import { MissingFile, SharedFiles } from "./files.ts";
import { leastBusy, Pool } from "./pool.ts";
import type { RedisLink, Server } from "./redis.ts";
import {
  filesOfJob,
  KEYS,
  mapJobFiles,
  PREFIX,
  replySchema,
  type WorkerInfo,
  type JobReply,
} from "./wire.ts";

/** What a job's toolchain asks of a worker, and what messages call that. */
export type NeedOf = (toolchain: string) => { readonly key: string; readonly name: string };

export interface ClientOptions {
  readonly server: Server;
  readonly store: Store;
  readonly needOf: NeedOf;
  readonly notify: (message: string) => void;
}

interface PendingJob {
  readonly queue: string;
  /** It is called with nothing when no reply will come. */
  readonly settle: (reply?: JobReply) => void;
  looks: number;
  isGone?: boolean;
}

/** A worker that is started along with the judge has so long to appear, and one that was lost so long to come back. */
const STARTING_MS = 5000;
const RETURNING_MS = 15_000;
const WATCH_EVERY_MS = 1000;
const LOOKS_BEFORE_CHECK = 3;
const MOST_TRIES = 5;

export class QueueClient {
  readonly pool: Pool;
  readonly #id = randomUUID();
  readonly #options: ClientOptions;
  readonly #link: RedisLink;
  readonly #files: SharedFiles;
  readonly #queues = new Map<string, Promise<Queue>>();
  readonly #waiting = new Map<string, PendingJob>();
  readonly #underWay = new Map<string, number>();
  readonly #unfinished = new Set<Promise<unknown>>();
  /** Aborts, with the cause, when Redis is lost. */
  readonly #lost = new AbortController();
  readonly #openedAt = Date.now();
  readonly #watch: NodeJS.Timeout;
  #count = 0;
  #failure: Promise<QueueError> | undefined;

  private constructor(options: ClientOptions, link: RedisLink) {
    [this.#options, this.#link] = [options, link];
    this.pool = new Pool(link.redis);
    this.#files = new SharedFiles(link.redis, options.store);
    this.#watch = setInterval(() => void this.#lookAtWorkers().catch(this.#lose), WATCH_EVERY_MS);
    this.#listen().catch(this.#lose);
  }

  /** Throws unless there is a worker. */
  static async open(options: ClientOptions, signal: AbortSignal): Promise<QueueClient> {
    const client = new QueueClient(options, await options.server.open());
    try {
      await client.#guarded(() => client.pool.refresh());
      if ((await client.workersFor([], signal)).length > 0) return client;
      throw new QueueError(
        `No worker is connected to Redis at ${options.server.name}.\nStart one with judge worker, on the same queue. ${WITHOUT_QUEUE}`,
      );
    } catch (error) {
      await client.close();
      throw error;
    }
  }

  async #explain(error: unknown): Promise<QueueError> {
    const { server } = this.#options;
    const { redis, listener } = this.#link;
    const isGone =
      redis.status !== "ready" || listener.status !== "ready" || /timed out/.test(errorMessage(error));
    const what = isGone
      ? `The connection to Redis at ${server.name} was lost`
      : `The queue at ${server.name} failed: ${errorMessage(error).replace(/\.$/, "")}`;
    return (
      (await server.diagnose(error)) ??
      new QueueError(`${what}.\nRun this again. What has been judged so far is cached.`)
    );
  }

  readonly #lose = (error: unknown): void => {
    this.#lost.abort(error);
    for (const { settle } of this.#waiting.values()) settle();
  };

  /** Whatever goes wrong on the way is the queue's error, and so never a verdict. */
  async #guarded<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof JudgeError ? error : await (this.#failure ??= this.#explain(error));
    }
  }

  async #listen(): Promise<void> {
    for (;;) {
      const [, text] = (await this.#link.listener.blpop(KEYS.replies(this.#id), 0))!;
      const reply = replySchema.parse(JSON.parse(text));
      // A worker that was only thought dead gives a second reply, for which nobody waits.
      this.#waiting.get(reply.id)?.settle(reply);
    }
  }

  async #lookAtWorkers(): Promise<void> {
    await this.pool.refresh();
    for (const [id, waiting] of this.#waiting) {
      if (!this.pool.workers.some(({ queue }) => queue === waiting.queue)) waiting.settle();
      else if (++waiting.looks % LOOKS_BEFORE_CHECK === 0) await this.#checkOn(id, waiting);
    }
  }

  /** A full Redis may evict a job, its list or its reply. A reply that is on its way has until the next check. */
  async #checkOn(id: string, waiting: PendingJob): Promise<void> {
    if (waiting.isGone) return waiting.settle();
    waiting.isGone = (await (await this.#opened(waiting.queue)).getJobState(id)) === "unknown";
  }

  /** Gives the workers that have all of these toolchains. */
  workersFor(toolchains: readonly string[], signal: AbortSignal): Promise<WorkerInfo[]> {
    const needs = toolchains.map((id) => this.#options.needOf(id).key);
    return this.#guarded(() => this.pool.awaiting(needs, this.#openedAt + STARTING_MS, signal), signal);
  }

  async #queueFor(job: Job, signal: AbortSignal): Promise<string> {
    const needs = [...new Set([job.toolchain, job.partner?.job.toolchain ?? []].flat())].map(
      this.#options.needOf,
    );
    const keys = needs.map(({ key }) => key);
    let workers = this.pool.having(keys);
    if (workers.length === 0) {
      const names = needs.map(({ name }) => name).join(" and ");
      if (![...this.pool.seen.values()].some(({ languages }) => keys.every((key) => key in languages)))
        throw new JudgeFailure(
          `No worker has ${needs.length > 1 ? "both " : ""}${names}.\nInstall that where a worker runs, and start the worker again.`,
        );
      // They may have left for a fault of Redis's.
      await this.#options.server.check();
      this.#options.notify(
        `The workers that have ${names} are gone. Waiting ${RETURNING_MS / 1000} s for one.`,
      );
      workers = await this.pool.awaiting(keys, Date.now() + RETURNING_MS, signal);
      if (workers.length === 0)
        throw new QueueError(
          `No worker that has ${names} is left.\nStart one, and run this again. What has been judged so far is cached.`,
        );
    }
    return leastBusy(workers, (queue) => this.#underWay.get(queue) ?? 0);
  }

  #opened(name: string): Promise<Queue> {
    const open = async (): Promise<Queue> => {
      const { Queue } = await import("bullmq");
      const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
      const queue = new Queue(name, {
        connection: this.#link.redis,
        prefix: PREFIX,
        skipVersionCheck: true,
        defaultJobOptions,
        streams: { events: { maxLen: 100 } },
      });
      return queue.on("error", () => {});
    };
    const queue = this.#queues.get(name) ?? open();
    this.#queues.set(name, queue);
    return queue;
  }

  /** A job that waits is taken out, and one that runs is stopped. */
  #withdraw(queue: Queue, id: string): void {
    this.#finishBeforeClosing(queue.remove(id));
    this.#finishBeforeClosing(this.#link.redis.publish(KEYS.cancel, id));
  }

  #finishBeforeClosing(work: Promise<unknown>): void {
    const ended: Promise<unknown> = work.catch(() => {}).then(() => this.#unfinished.delete(ended));
    this.#unfinished.add(ended);
  }

  /** Gives undefined if the job was lost, or the workers of its queue went away. */
  async #ask(job: Job, signal: AbortSignal): Promise<JobReply | undefined> {
    const name = await this.#queueFor(job, signal);
    const id = `${this.#id}-${++this.#count}`;
    const count = (change: number): unknown =>
      this.#underWay.set(name, (this.#underWay.get(name) ?? 0) + change);
    const cancel = (): void => this.#waiting.get(id)?.settle();
    count(1);
    try {
      const queue = await this.#opened(name);
      this.#lost.signal.throwIfAborted();
      signal.throwIfAborted();
      const replied = new Promise<JobReply | undefined>((settle) =>
        this.#waiting.set(id, { queue: name, settle, looks: 0 }),
      );
      signal.addEventListener("abort", cancel);
      await queue.add("run", { id, client: this.#id, job }, { jobId: id });
      const reply = await replied;
      this.#lost.signal.throwIfAborted();
      if (!reply) this.#withdraw(queue, id);
      signal.throwIfAborted();
      return reply;
    } finally {
      count(-1);
      this.#waiting.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  async #tryOnce(job: Job, signal: AbortSignal): Promise<Execution | undefined> {
    for (const file of filesOfJob(job)) await this.#files.offer(file);
    const reply = await this.#ask(job, signal);
    if (!reply) return undefined;
    const { worker, outcome } = reply;
    if ("failure" in outcome) throw new JudgeFailure(`On the worker ${worker}: ${outcome.failure}`);
    if ("error" in outcome)
      throw new QueueError(`The worker ${worker} could not run a job: ${outcome.error}`);
    try {
      if ("missing" in outcome) throw new MissingFile(outcome.missing);
      for (const file of contentsOf(outcome.run)) await this.#files.receive(file);
      return { ...outcome.run, worker };
    } catch (error) {
      if (!(error instanceof MissingFile)) throw error;
      this.#files.forget(error.hash);
      return undefined;
    }
  }

  readonly execute = ({ cache: _cache, ...whole }: Job, signal: AbortSignal): Promise<Execution> => {
    const work = async (): Promise<Execution> => {
      const job = mapJobFiles(whole, this.#files.stored);
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const run = await this.#tryOnce(job, signal);
        if (run) return run;
      }
      throw new QueueError(
        "A run was lost again and again, with its files or its workers.\nSee that Redis has enough memory, and that the workers stay up.",
      );
    };
    const running = this.#guarded(work, signal);
    this.#finishBeforeClosing(running);
    return running;
  };

  /** Waits until every job that was cancelled has been withdrawn. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    while (this.#unfinished.size > 0 && !this.#lost.signal.aborted) await Promise.race(this.#unfinished);
    this.#link.close();
    await Promise.allSettled(Array.from(this.#queues.values(), async (queue) => (await queue).close()));
  }
}
