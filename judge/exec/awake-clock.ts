import { CONTRACT } from "./contract.ts";

/** A clock that stands still while this process does, as when the machine sleeps. It must be read every few milliseconds. */
export class AwakeClock {
  #lastMs = performance.now();
  #awakeMs = 0;
  #pausedMs = 0;

  /** Both count from when it was made. */
  read(): { awakeMs: number; pausedMs: number } {
    const gapMs = performance.now() - this.#lastMs;
    this.#lastMs += gapMs;
    this.#awakeMs += Math.min(gapMs, CONTRACT.LATE_MS);
    this.#pausedMs += Math.max(0, gapMs - CONTRACT.LATE_MS);
    return { awakeMs: this.#awakeMs, pausedMs: this.#pausedMs };
  }
}
