import { join } from "node:path";
import type { Limits } from "../core/execution.ts";
import type { Worker } from "../exec/worker.ts";
import type { Services } from "../grade/services.ts";
import { jobFor, type Program } from "../program/program.ts";
import { assetPath } from "../store/package-files.ts";
import type { LaneRequest } from "./lane-worker.ts";

/** What a program printed; null if it crashed, hung or broke a limit. */
export type Printed = string | null;

export interface LaneAnswer {
  readonly outputs: Printed[];
  /** Set when the worker had to be given up on the input after these, or a later one. */
  readonly lost?: "hung" | "died";
}

const START_PATIENCE_MS = 20_000;

/** One worker of the fast lane, running one program. It gives outputs, never verdicts. */
export class Lane {
  readonly #worker: Worker;
  #started = false;
  #unfinishedLine = "";

  private constructor(worker: Worker) {
    this.#worker = worker;
    worker.stdout.setEncoding("utf8");
  }

  /** With `generatorArgs`, each input is a seed, and is handed over as the first argument. */
  static async open(
    services: Services,
    program: Program,
    limits: Limits,
    generatorArgs?: readonly string[],
  ): Promise<Lane> {
    const bundle = join(program.folder, program.main);
    const job = jobFor(program, limits, [
      bundle,
      String(limits.timeMs / 2),
      ...(generatorArgs ? ["seeded", ...generatorArgs] : []),
    ]);
    const worker = assetPath("lane-worker.cjs");
    const command = job.command.with(job.command.indexOf(bundle), worker);
    return new Lane(
      await services.runner.startWorker({ ...job, command, reads: [...(job.reads ?? []), worker] }),
    );
  }

  /** After an answer with `lost`, or an abort, the lane can only be closed. */
  run(request: LaneRequest, patienceMs: number, signal: AbortSignal): Promise<LaneAnswer> {
    const { stdin, stdout } = this.#worker;
    const outputs: Printed[] = [];
    return new Promise((resolve) => {
      let timer: NodeJS.Timeout | undefined;
      const finish = (lost?: LaneAnswer["lost"]): void => {
        clearTimeout(timer);
        timer = undefined;
        stdout.off("data", take).off("close", died);
        signal.removeEventListener("abort", died);
        resolve({ outputs, lost });
      };
      const died = (): void => finish("died");
      const wait = (): void => {
        clearTimeout(timer);
        // If the judge itself was busy, an answer may be waiting to be read.
        const mine = setTimeout(
          () => setImmediate(() => timer === mine && finish("hung")),
          this.#started ? patienceMs : START_PATIENCE_MS,
        );
        timer = mine;
      };
      const take = (chunk: string): void => {
        const lines = chunk.split("\n");
        lines[0] = this.#unfinishedLine + lines[0];
        this.#unfinishedLine = lines.pop() ?? "";
        this.#started = true;
        try {
          for (const line of lines)
            outputs.push(
              ...(JSON.parse(line) as unknown[]).map((output) =>
                typeof output === "string" ? output : null,
              ),
            );
        } catch {
          return died();
        }
        return outputs.length >= request.inputs.length || outputs.at(-1) === null ? finish() : wait();
      };
      if (stdout.closed || signal.aborted) return died();
      stdout.on("data", take).on("close", died);
      signal.addEventListener("abort", died);
      wait();
      stdin.write(`${JSON.stringify(request)}\n`);
    });
  }

  close(): Promise<void> {
    return this.#worker.stop();
  }
}
