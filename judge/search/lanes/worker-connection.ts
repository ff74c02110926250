import {
  FAILURES,
  type LaneRequest,
  type LaneSettings,
  type TrialResult,
} from "../../core/worker-protocol.ts";
import type { Worker } from "../../exec/supervisors.ts";
import type { Services } from "../../grade/services.ts";
import type { LaneWorker } from "../../program/abilities/lane.ts";
import { readBytes } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import { jobOf } from "./feeds.ts";
import type { Outcome, LaneTask } from "./lane.ts";

interface WorkerAnswer {
  readonly outcomes: Outcome[];
  /** This is set when the worker had to be given up on the input after these, or a later one. */
  readonly lost?: "hang" | "crash";
}

const START_TIMEOUT_MS = 20_000;

function outcomeOf(result: TrialResult): Outcome {
  if (typeof result === "number") return { kind: FAILURES[result] ?? "crash" };
  return typeof result === "string" ? { kind: "output", output: result } : { kind: "output", ...result };
}

/** This is the judge's end of one worker, which runs one program. */
export class WorkerConnection {
  readonly #worker: Worker;
  #started = false;
  #unfinishedLine = "";

  private constructor(worker: Worker) {
    this.#worker = worker;
    worker.stdout.setEncoding("utf8");
  }

  static async open<T>(
    services: Services,
    task: LaneTask<T>,
    { asset, command }: LaneWorker,
  ): Promise<WorkerConnection> {
    const { program, feed, hasDeepStack = false } = task;
    const plain = jobOf(task, command(program, hasDeepStack));
    const settings: Omit<LaneSettings, "main"> = {
      ...plain.limits,
      slowMs: plain.limits.timeMs / 2,
      answersByStatus: feed.answersByStatus,
      collect: feed.collect,
      outputFile: plain.outputFile,
      needsOutputFile: feed.files?.output !== undefined,
    };
    const files = { [asset]: services.store.putBytes(readBytes(assetPath(asset))) };
    const job = { ...plain, args: [JSON.stringify(settings)], collect: undefined, files };
    return new WorkerConnection(await services.runner.startWorker(job));
  }

  /** After an answer with `lost`, or an abort, it can only be closed. */
  run(request: LaneRequest, timeoutMs: number, signal: AbortSignal): Promise<WorkerAnswer> {
    const { stdin, stdout } = this.#worker;
    const outcomes: Outcome[] = [];
    return new Promise((resolve) => {
      let timer: NodeJS.Timeout | undefined;
      const finish = (lost?: WorkerAnswer["lost"]): void => {
        clearTimeout(timer);
        timer = undefined;
        stdout.off("data", take).off("close", died);
        signal.removeEventListener("abort", died);
        resolve({ outcomes, lost });
      };
      const died = (): void => finish("crash");
      const wait = (): void => {
        clearTimeout(timer);
        // If the judge itself was busy, an answer may be waiting to be read.
        const mine = setTimeout(
          () => setImmediate(() => timer === mine && finish("hang")),
          this.#started ? timeoutMs : START_TIMEOUT_MS,
        );
        timer = mine;
      };
      const take = (chunk: string): void => {
        const lines = chunk.split("\n");
        lines[0] = this.#unfinishedLine + lines[0];
        this.#unfinishedLine = lines.pop() ?? "";
        this.#started = true;
        let results: (TrialResult | null)[];
        try {
          results = lines.flatMap((line) => JSON.parse(line) as (TrialResult | null)[]);
        } catch {
          return died();
        }
        for (const result of results) if (result !== null) outcomes.push(outcomeOf(result));
        return results.at(-1) === null ? finish() : wait();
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
