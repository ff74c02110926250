import type { Limits } from "../core/execution.ts";
// Runs a program, with counters if it can have them, to see what each input makes it do.
import { COUNTS_FILE, COVERAGE_FOLDER, type Coverage } from "../coverage/coverage.ts";
import type { Services } from "../grade/services.ts";
import type { Rules } from "../problem/rules.ts";
import { buildInstrumented, type Instrumented } from "../program/abilities/instrumenter.ts";
import type { Prices } from "../program/abilities/lane.ts";
import type { BuildRequest, Program } from "../program/program.ts";
import { CheckedLane } from "./lanes/checked-lane.ts";
import { caseFeed } from "./lanes/feeds.ts";
import type { Outcome } from "./lanes/lane.ts";

export interface Observation {
  /** A trial of very many steps counts as a hang, so that the clock never decides. */
  readonly outcome: Outcome;
  readonly coverage: Coverage | undefined;
  /** What the trial cost on a notional machine. Searches go by this, so that a seed gives one result on any real one. */
  readonly workMs: number;
}

/** These are for a language that has no lane of its own. */
const PROCESS_PRICES: Prices = { inLane: 18, inProcess: 18, step: 0, character: 1e-4 };

/** Well below what a lane waits for. */
const MOST_STEPS_MS = 25;
const STEPS_MS_A_CHARACTER = 5e-4;
const HANG_MS = 100;

/** Below these, a first trial's time is that of starting. */
const STARTING_MS = { inLane: 16, inProcess: 256 };

/** A power of four, so that two runs seldom differ in it. */
function clockedMsOf(seen: Outcome | undefined, real: Outcome): number {
  const past = (outcome: Outcome | undefined, leastMs: number): number =>
    outcome?.kind === "output" && (outcome.cpuMs ?? 0) > leastMs
      ? 4 ** Math.floor(Math.log2(outcome.cpuMs ?? 0) / 2)
      : 0;
  return Math.max(past(seen, STARTING_MS.inLane), past(real, STARTING_MS.inProcess));
}

export interface Built {
  readonly program: Program;
  readonly limits: Limits;
}

/** What a trial costs before the program has done anything. */
export function startMsOf({
  program,
  fallbackReason,
}: Pick<CheckedLane, "program" | "fallbackReason">): number {
  return (program.language.lane?.prices ?? PROCESS_PRICES)[fallbackReason ? "inProcess" : "inLane"];
}

export class Observer {
  readonly instrumented: Instrumented | undefined;
  readonly #lane: CheckedLane;
  readonly #prices: Prices;
  readonly #jobs: number;
  /** What it spends whatever the input is, as on a sieve. */
  #fixedMs: number | undefined;
  /** The same, as the clock saw it. Counters miss the time in libraries. */
  #clockedMs = 0;

  private constructor(services: Services, lane: CheckedLane, instrumented: Instrumented | undefined) {
    this.instrumented = instrumented;
    this.#lane = lane;
    this.#prices = lane.program.language.lane?.prices ?? PROCESS_PRICES;
    this.#jobs = services.runner.jobs;
  }

  static async open(
    services: Services,
    request: BuildRequest,
    plain: Built,
    rules: Rules,
  ): Promise<Observer> {
    const feed = caseFeed(rules, COVERAGE_FOLDER);
    const instrumented = feed.obstacle ? undefined : await buildInstrumented(services, request);
    const { program } = instrumented ?? plain;
    const lane = new CheckedLane(services, { program, limits: plain.limits, feed, hasDeepStack: true });
    return new Observer(services, lane, instrumented);
  }

  #coverageOf(outcome: Outcome): Coverage | undefined {
    return outcome.kind === "output"
      ? this.instrumented?.read(outcome.files?.[COUNTS_FILE] ?? "")
      : undefined;
  }

  #observationOf(text: string, outcome: Outcome): Observation {
    const { step, character } = this.#prices;
    const coverage = this.#coverageOf(outcome);
    const stepsMs = step * (coverage?.steps ?? 0);
    const mostMs = MOST_STEPS_MS + 1.2 * (this.#fixedMs ?? 0) + STEPS_MS_A_CHARACTER * text.length;
    const startMs = startMsOf(this.#lane) + character * text.length;
    return outcome.kind === "hang" || stepsMs > mostMs
      ? { outcome: { kind: "hang" }, coverage: undefined, workMs: startMs + mostMs + HANG_MS }
      : { outcome, coverage, workMs: startMs + Math.max(stepsMs, this.#clockedMs) };
  }

  /** Its first input should be a small one, since that shows whether its lane can run it, and at what cost. */
  async observe(texts: readonly string[], signal: AbortSignal): Promise<Observation[]> {
    const lane = this.#lane;
    if (this.#fixedMs === undefined && texts.length > 0) {
      const [seen] = await lane.run(texts.slice(0, 1), signal);
      const real = await lane.crossCheck(texts[0], seen, signal);
      this.#fixedMs = this.#prices.step * (this.#coverageOf(real)?.steps ?? 0);
      this.#clockedMs = clockedMsOf(lane.fallbackReason ? undefined : seen, real);
    }
    const size = Math.ceil(texts.length / this.#jobs);
    const parts = Array.from({ length: this.#jobs }, (_, at) => texts.slice(at * size, (at + 1) * size));
    const outcomes = await Promise.all(parts.map((part) => lane.runAll(part, signal)));
    return outcomes.flat().map((outcome, at) => this.#observationOf(texts[at], outcome));
  }

  close(): Promise<void> {
    return this.#lane.close();
  }
}
