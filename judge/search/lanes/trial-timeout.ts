import { maxOf, sumOf } from "../../core/collections.ts";
import type { Call } from "../../core/execution.ts";
import type { TrialOutput } from "./lane.ts";

const CHARACTERS_A_MS = 500;

function sizeOf({ stdin = "", files = {} }: Call<string>): number {
  return stdin.length + sumOf(Object.values(files), (text) => text.length);
}

/**
 * This is how long a lane waits for a trial. It is far less than the time limit, until a real process shows that more
 * is needed.
 */
export class TrialTimeout {
  readonly #leastMs: number;
  readonly #limitMs: number;
  #factor = 1;

  constructor(leastMs: number, limitMs: number) {
    this.#leastMs = leastMs;
    this.#limitMs = limitMs;
  }

  msFor(calls: readonly Call<string>[]): number {
    const wanted = this.#factor * (this.#leastMs + maxOf(calls, sizeOf) / CHARACTERS_A_MS);
    return Math.min(this.#limitMs + this.#leastMs, wanted);
  }

  /**
   * This is called after a trial that gave no output where the real one did. It says whether time alone explains that.
   */
  grow({ cpuMs = 0 }: TrialOutput): boolean {
    this.#factor = Math.max(2 * this.#factor, (2 * cpuMs) / this.#leastMs);
    return cpuMs > Math.min(2 * this.#leastMs, this.#limitMs / 2);
  }
}
