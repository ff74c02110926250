import { COUNTS_FILE, COVERAGE_FOLDER, type Coverage } from "../../coverage/coverage.ts";
import type { Services } from "../../grade/services.ts";
import type { Rules } from "../../problem/rules.ts";
import type { Instrumented } from "../../program/abilities/instrumenter.ts";
import { costOf } from "../costs.ts";
import { CheckedLane } from "../lanes/checked-lane.ts";
import { caseFeed } from "../lanes/feeds.ts";
import type { Outcome } from "../lanes/lane.ts";
import type { ToolLanes } from "../tool-lanes.ts";

/** `hang`: too slow to count. Undefined for an input that is not valid, or that the lane cannot run. */
export type Count = Coverage | "hang" | "crash" | undefined;

/** Runs a program with counters in its lane. */
export class StepCounter {
  readonly #lane: CheckedLane;
  readonly #read: Instrumented["read"];
  readonly #rules: Rules;
  readonly #tools: ToolLanes;
  #hasCounted = false;

  constructor(services: Services, { program, read }: Instrumented, rules: Rules, tools: ToolLanes) {
    const feed = caseFeed(rules, COVERAGE_FOLDER);
    this.#lane = new CheckedLane(services, { program, limits: rules.limits, feed, hasDeepStack: true });
    this.#read = read;
    this.#rules = rules;
    this.#tools = tools;
  }

  isCheap(heedsClock: boolean): boolean {
    return costOf([this.#lane], heedsClock) !== "process";
  }

  #countOf(outcome: Outcome): Count {
    if (outcome.kind !== "output") return outcome.kind === "unsupported" ? undefined : outcome.kind;
    this.#hasCounted = true;
    return this.#read(outcome.files?.[COUNTS_FILE] ?? "");
  }

  /** The counts of the first inputs, and of one at least. */
  async count(texts: readonly string[], signal: AbortSignal): Promise<Count[]> {
    const invalid = await this.#tools.invalidAmong(this.#rules, texts, signal);
    const valid = texts.filter((text) => !invalid.has(text));
    const outcomes = await this.#lane.run(valid, signal);
    // The lane may lack something, or the program may be slow to start.
    if (valid.length > 0 && !this.#hasCounted && outcomes[0].kind !== "output")
      outcomes[0] = await this.#lane.crossCheck(valid[0], outcomes[0], signal);
    const counts = new Map(outcomes.map((outcome, at) => [valid[at], this.#countOf(outcome)]));
    const done = outcomes.length < valid.length ? texts.indexOf(valid[outcomes.length]) : texts.length;
    return texts.slice(0, done).map((text) => counts.get(text));
  }
}
