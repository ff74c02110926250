import { isUtf8 } from "node:buffer";
import { maxOf } from "../core/collections.ts";
import type { Content } from "../core/content.ts";
import type { Limits } from "../core/execution.ts";
import type { Graded } from "../grade/check.ts";
import { DEEP_STACK, grade } from "../grade/grade.ts";
import { inOrder } from "../grade/in-order.ts";
import type { Services } from "../grade/services.ts";
import type { Problem } from "../problem/problem.ts";
import { jobFor, type Program } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { inlineContent, readContent } from "../store/content.ts";
import { Lane, type LaneOptions, type Printed } from "./lane/lane.ts";

const LEAST_PATIENCE_MS = 200;
const CHARACTERS_A_MS = 500;
const FEW_INPUTS = 16;

function asText(output: Content): Printed {
  const bytes = readContent(output);
  return isUtf8(bytes) ? bytes.toString() : null;
}

/** Runs one program on many inputs: in the fast lane while that is faithful, otherwise a process each. */
export class Trials {
  readonly program: Program;
  readonly limits: Limits;
  /** Why real processes are used; undefined while the lane is. */
  slowBecause: string | undefined;
  /** Those of the rulings on its outputs. */
  readonly notes = new Set<string>();
  readonly #services: Services;
  readonly #problem: Problem;
  readonly #idle: Lane[] = [];
  #options: LaneOptions;
  #patienceFactor = 1;

  constructor(
    services: Services,
    problem: Problem,
    { program, limits }: { readonly program: Program; readonly limits: Limits },
    options: Partial<LaneOptions> = {},
  ) {
    this.#services = services;
    this.#problem = problem;
    this.program = program;
    this.limits = limits;
    this.#options = { files: problem.files, hasDeepStack: !program.toolchain.plainRun, ...options };
    if (!program.language.runsOnNode) this.slowBecause = `it is in ${program.language.name}`;
  }

  /** The outputs in order, up to and including the first null. */
  run(inputs: readonly string[], signal: AbortSignal): Promise<Printed[]> {
    if (inputs.length === 0) return Promise.resolve([]);
    return this.slowBecause
      ? this.#runForReal(inputs, signal)
      : this.#runInLane(inputs, inputs.length <= FEW_INPUTS, signal);
  }

  #runForReal(inputs: readonly string[], signal: AbortSignal): Promise<Printed[]> {
    const { program, limits } = this;
    const { generatorArgs } = this.#options;
    const runOne = async (input: string, services: Services): Promise<Printed> => {
      if (generatorArgs) {
        const job = jobFor(program, limits, [input, ...generatorArgs]);
        const run = await services.runner.execute({ ...job, cache: "bypass" }, services.signal);
        return ruleOnRun(program, job, run) ? null : asText(run.stdout);
      }
      const testCase = { name: "a drawn input", place: {}, input: inlineContent(input) };
      const {
        verdict,
        run,
        notes = [],
      } = await grade(services, this.#problem, program, testCase, {
        limits,
        cache: "bypass",
      });
      for (const note of notes) this.notes.add(note);
      return verdict === "SKIP" ? asText(run.stdout) : null;
    };
    return inOrder({ ...this.#services, signal }, inputs, runOne, { stopsAt: (output) => output === null });
  }

  async #runInLane(inputs: readonly string[], oneByOne: boolean, signal: AbortSignal): Promise<Printed[]> {
    const options = this.#options;
    const lane = this.#idle.pop() ?? (await Lane.open(this.#services, this.program, this.limits, options));
    const longest = maxOf(inputs, (input) => input.length);
    const patienceMs = Math.min(
      this.limits.timeMs + LEAST_PATIENCE_MS,
      this.#patienceFactor * (LEAST_PATIENCE_MS + longest / CHARACTERS_A_MS),
    );
    const { outputs, lost } = await lane.run({ inputs, oneByOne }, patienceMs, signal);
    if (lost || options !== this.#options) await lane.close();
    else this.#idle.push(lane);
    signal.throwIfAborted();
    if (!lost) return outputs;
    return [
      ...outputs,
      ...(oneByOne ? [null] : await this.#runInLane(inputs.slice(outputs.length), true, signal)),
    ];
  }

  /** Holds the lane's output against a real process's for the same input, and leaves the lane if it misleads. */
  async checkAgainst(input: string, inLane: Printed, graded: Graded, signal: AbortSignal): Promise<void> {
    const { verdict, run, notes = [] } = graded;
    for (const note of notes) this.notes.add(note);
    const real = ["AC", "WA", "SKIP"].includes(verdict) ? asText(run.stdout) : null;
    if (this.slowBecause || inLane === real) return;
    if (inLane === null) {
      if (notes.includes(DEEP_STACK) && !this.#options.hasDeepStack) {
        this.#options = { ...this.#options, hasDeepStack: true };
        await this.close();
      }
      this.#patienceFactor *= 2;
      const wasOnlySlow = run.cpuMs > Math.min(2 * LEAST_PATIENCE_MS, this.limits.timeMs / 2);
      // A worker may be held up once, or die of garbage that a new process would never have gathered.
      if (wasOnlySlow || (await this.run([input], signal))[0] === real) return;
    }
    this.slowBecause =
      inLane === null
        ? "it uses something that the fast lane lacks"
        : "the fast lane and a real process disagreed on it";
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((lane) => lane.close()));
  }
}
