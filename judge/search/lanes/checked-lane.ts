import type { Limits } from "../../core/execution.ts";
import { filesForLane } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import type { LaneName } from "../../program/languages.ts";
import type { Program } from "../../program/program.ts";
import type { Lane, Outcome, Task } from "./lane.ts";
import { processLane } from "./process-lane.ts";
import { workerLane } from "./worker-lane.ts";

const LANES: Readonly<Record<LaneName, (services: Services, task: Task) => Lane>> = {
  process: processLane,
  worker: workerLane,
};

function obstacleTo({ program: { language }, feed }: Task): string | undefined {
  const files = feed.kind === "case" ? filesForLane(feed.rules) : {};
  if (typeof files === "string") return files;
  return (language.lane ?? "process") === "process" ? `it is in ${language.name}` : undefined;
}

/** The lane that a program's language names, until a real process disagrees with it; after that, the process lane. */
export class CheckedLane implements Lane {
  readonly program: Program;
  readonly limits: Limits;
  /** Those of the rulings on its outputs. */
  readonly notes = new Set<string>();
  readonly #services: Services;
  readonly #task: Task;
  #lane: Lane;
  #fallbackReason: string | undefined;

  constructor(services: Services, task: Task, fallbackReason = obstacleTo(task)) {
    this.program = task.program;
    this.limits = task.limits;
    this.#services = services;
    this.#task = task;
    this.#fallbackReason = fallbackReason;
    this.#lane = LANES[fallbackReason ? "process" : (task.program.language.lane ?? "process")](
      services,
      task,
    );
  }

  get isCheap(): boolean {
    return this.#lane.isCheap;
  }

  /** For a report: why it takes a process for each input. Outcomes from before this last changed prove nothing. */
  get fallbackReason(): string | undefined {
    return this.#fallbackReason;
  }

  /** For a program that is nearly this one, and would mislead a lane in the same way. */
  forVariant(program: Program, limits: Limits): CheckedLane {
    return new CheckedLane(this.#services, { ...this.#task, program, limits }, this.#fallbackReason);
  }

  async run(inputs: readonly string[], signal: AbortSignal): Promise<Outcome[]> {
    const outcomes = inputs.length === 0 ? [] : await this.#lane.run(inputs, signal);
    for (const outcome of outcomes)
      if (outcome.kind === "output" && outcome.notes) for (const note of outcome.notes) this.notes.add(note);
    return outcomes;
  }

  /** Holds an outcome against a real process's for the same input. Without a `known` one, that is run now. */
  async crossCheck(input: string, seen: Outcome, signal: AbortSignal, known?: Outcome): Promise<void> {
    if (this.#fallbackReason) return;
    const [lane, plain] = [this.#lane, processLane(this.#services, this.#task)];
    const [real] = known ? [known] : await plain.run([input], signal);
    if (seen.output === real.output) return;
    if (seen.kind !== "output" && real.kind === "output" && (await lane.recover?.(input, real, signal)))
      return;
    this.#fallbackReason ??=
      seen.kind === "output"
        ? "the fast lane and a real process disagreed on it"
        : "it uses something that the fast lane lacks";
    this.#lane = plain;
    await lane.close();
  }

  close(): Promise<void> {
    return this.#lane.close();
  }
}
