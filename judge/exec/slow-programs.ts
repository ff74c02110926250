// Which programs are far too slow. To confirm each timeout of an endless loop would keep all cores but one idle.
import pLimit, { type LimitFunction } from "p-limit";
import { sumOf } from "../core/collections.ts";
import type { Execution, Job } from "../core/execution.ts";

/** A worker lives long, and meets many programs. */
const FORGET_AFTER_MS = 600_000;
/** A program that ends after this share of the limit may well come near the limit on a like input. */
const COSTLY_SHARE = 0.25;
/** Inputs of one shape differ this much in their bytes. */
const LIKE_SIZE = 1.05;

interface SlownessHistory {
  /** The size of the smallest input on which it was far too slow. */
  farFrom: number;
  /** The size of the largest input on which it took long, and yet ended. */
  costlyUpTo: number;
  readonly inTurn: LimitFunction;
}

function inputSize({ stdin, files = {}, partner }: Job): number {
  const given = (stdin?.size ?? 0) + sumOf(Object.values(files), ({ size }) => size);
  return given + (partner ? inputSize(partner.job) : 0);
}

export class SlowPrograms {
  readonly #histories = new Map<string, SlownessHistory>();

  #historyOf({ program, limits, fingerprint, partner }: Job): SlownessHistory {
    const key = JSON.stringify([program?.hash, limits.timeMs, fingerprint, partner?.job.program?.hash]);
    const known = this.#histories.get(key);
    if (known) return known;
    const history = { farFrom: Infinity, costlyUpTo: -Infinity, inTurn: pLimit(1) };
    this.#histories.set(key, history);
    setTimeout(() => this.#histories.delete(key), FORGET_AFTER_MS).unref();
    return history;
  }

  noteRun(job: Job, { killedFor, cpuMs }: Execution): void {
    if (killedFor !== null || cpuMs < COSTLY_SHARE * job.limits.timeMs) return;
    const history = this.#historyOf(job);
    history.costlyUpTo = Math.max(history.costlyUpTo, inputSize(job));
  }

  noteFarTooSlow(job: Job): void {
    const history = this.#historyOf(job);
    history.farFrom = Math.min(history.farFrom, inputSize(job));
  }

  /** Whether it was so on an input that is no larger, and nothing shows that its time goes by more than the size. */
  isFarTooSlow(job: Job): boolean {
    const { farFrom, costlyUpTo } = this.#historyOf(job);
    return farFrom <= LIKE_SIZE * inputSize(job) && farFrom > LIKE_SIZE * costlyUpTo;
  }

  /** One program's tasks take turns, so that each can use what the last found out. */
  inTurn<T>(job: Job, task: () => Promise<T>): Promise<T> {
    return this.#historyOf(job).inTurn(task);
  }
}
