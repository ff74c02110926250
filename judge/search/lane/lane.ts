import { join } from "node:path";
import type { Limits } from "../../core/execution.ts";
import type { Worker } from "../../exec/worker.ts";
import { withOutput } from "../../grade/batch.ts";
import type { Services } from "../../grade/services.ts";
import type { NamedFiles } from "../../problem/problem.ts";
import { jobFor, type Program } from "../../program/program.ts";
import { assetPath } from "../../store/package-files.ts";
import type { LaneSettings } from "./trial.ts";
import type { LaneRequest } from "./worker.ts";

/** What a program printed; null if it crashed, hung or broke a limit, or printed what is no text. */
export type Printed = string | null;

export interface LaneAnswer {
  readonly outputs: Printed[];
  /** Set when the worker had to be given up on the input after these, or a later one. */
  readonly lost?: "hung" | "died";
}

export interface LaneOptions {
  readonly files: NamedFiles;
  /** Makes each input a seed, which is handed over as the first argument, before these. */
  readonly generatorArgs?: readonly string[];
  /** Otherwise it has Node's own, as in a solution's first run. */
  readonly hasDeepStack: boolean;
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

  static async open(
    services: Services,
    program: Program,
    limits: Limits,
    options: LaneOptions,
  ): Promise<Lane> {
    const { files, generatorArgs, hasDeepStack } = options;
    const main = join(program.folder, program.main);
    const run = program.toolchain.run.filter((word) => hasDeepStack || !word.startsWith("--stack-size={"));
    const plain = jobFor(program, limits, [], run);
    const { env, outputFile } = generatorArgs ? plain : withOutput(plain, files);
    const settings: LaneSettings = {
      ...limits,
      main,
      slowMs: plain.limits.timeMs / 2,
      generatorArgs,
      ...(!generatorArgs && {
        inputFile: files.input,
        outputFile,
        needsOutputFile: files.output !== undefined,
      }),
    };
    const worker = assetPath("lane-worker.cjs");
    const command = plain.command.flatMap((word) =>
      word === main ? ["--experimental-vm-modules", worker, JSON.stringify(settings)] : word,
    );
    return new Lane(
      await services.runner.startWorker({ ...plain, command, env, reads: [...(plain.reads ?? []), worker] }),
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
