import type { Limits } from "../../core/execution.ts";
import type { Services } from "../../grade/services.ts";
import type { FastLane } from "../../program/abilities/lane.ts";
import type { Program } from "../../program/program.ts";
import { forkLane } from "./fork-lane.ts";
import type { TrialCost, Lane, Outcome, LaneTask } from "./lane.ts";
import { processLane } from "./process-lane.ts";
import { workerLane } from "./worker-lane.ts";

function fastLane<T>(services: Services, task: LaneTask<T>, lane: FastLane): Lane<T> {
  return "worker" in lane
    ? workerLane(services, task, lane.worker)
    : forkLane(services, task, lane.forkServer);
}

/**
 * This uses the lane that a program's language names until a real process disagrees with it, and the process lane after
 * that.
 */
export class CheckedLane<T = string> implements Lane<T> {
  readonly program: Program;
  readonly limits: Limits;
  /** This gathers the notes of the rulings on its outputs. */
  readonly notes = new Set<string>();
  readonly #services: Services;
  readonly #task: LaneTask<T>;
  #lane: Lane<T>;
  #fallbackReason: string | undefined;

  constructor(services: Services, task: LaneTask<T>, fallbackReason = task.feed.obstacle) {
    const { lane, name } = task.program.language;
    this.program = task.program;
    this.limits = task.limits;
    this.#services = services;
    this.#task = task;
    this.#fallbackReason = fallbackReason ?? (lane ? undefined : `it is in ${name}`);
    this.#lane = lane && !fallbackReason ? fastLane(services, task, lane) : processLane(services, task);
  }

  get cost(): TrialCost {
    return this.#lane.cost;
  }

  /** This tells a report why it takes a process for each input. Outcomes from before it last changed prove nothing. */
  get fallbackReason(): string | undefined {
    return this.#fallbackReason;
  }

  /** Opens a lane for a program that is nearly this one, and would mislead a lane in the same way. */
  forVariant(program: Program, limits: Limits): CheckedLane<T> {
    return new CheckedLane(this.#services, { ...this.#task, program, limits }, this.#fallbackReason);
  }

  async #fallBack(reason: string): Promise<void> {
    const lane = this.#lane;
    this.#fallbackReason ??= reason;
    this.#lane = processLane(this.#services, this.#task);
    await lane.close();
  }

  async run(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]> {
    const lane = this.#lane;
    const outcomes = inputs.length === 0 ? [] : await lane.run(inputs, signal);
    if (lane.obstacle) {
      await this.#fallBack(lane.obstacle);
      return this.run(inputs, signal);
    }
    for (const outcome of outcomes)
      if (outcome.kind === "output" && outcome.notes) for (const note of outcome.notes) this.notes.add(note);
    return outcomes;
  }

  /** Gives an outcome for every input, where `run` may stop early. */
  async runAll(inputs: readonly T[], signal: AbortSignal): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    while (outcomes.length < inputs.length)
      outcomes.push(...(await this.run(inputs.slice(outcomes.length), signal)));
    return outcomes;
  }

  /**
   * Holds an outcome against a real process's for the same input, and gives the real one. That is run now unless it is
   * `known`.
   */
  async crossCheck(input: T, seen: Outcome, signal: AbortSignal, known?: Outcome): Promise<Outcome> {
    const lane = this.#lane;
    const real = known ?? (await this.#task.feed.runPlain({ ...this.#services, signal }, this.#task, input));
    if (this.#fallbackReason || seen.output === real.output) return real;
    if (seen.kind === "output") await this.#fallBack("the fast lane and a real process disagreed on it");
    else if (real.kind === "output" && !(await lane.recover?.(input, real, signal)))
      await this.#fallBack(lane.obstacle ?? "it uses something that the fast lane lacks");
    return real;
  }

  close(): Promise<void> {
    return this.#lane.close();
  }
}
