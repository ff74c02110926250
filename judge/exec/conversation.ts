// Two programs joined by named pipes. The judge holds both ends of each pipe too, so neither program
// ever dies of a closed one, and it decides when each sees the end of its input:
//
// - When one ends well, the other sees the end of its input, and runs on.
// - When one ends badly, the other is not told. It is stopped once it has nothing left to do, so what
//   it says is about what it was sent, and never about who happened to exit first.
// - When the first runs out of wall time, its partner is told too: one that was only waiting then ends,
//   and one that has hung does not.
import { closeSync, constants, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Partner } from "../core/execution.ts";
import { shellWord } from "../core/shell.ts";
import { parseReport, type Report } from "./contract.ts";
import type { Launcher } from "./launcher.ts";

/** A job as shell commands. */
export interface Side {
  readonly setUp: string;
  readonly command: string;
  readonly folder: string;
}

const DRAIN_EVERY_MS = 1;
const MARKS = ["< ", "> "];

class Pipe {
  readonly path: string;
  readonly #reader: number;
  #writer: number | undefined;
  #draining: NodeJS.Timeout | undefined;

  constructor(path: string) {
    this.path = path;
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.#writer = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  }

  end(): void {
    if (this.#writer !== undefined) closeSync(this.#writer);
    this.#writer = undefined;
  }

  get draining(): boolean {
    return this.#draining !== undefined;
  }

  /** Throws away what is written from now on, so that the writer never blocks. */
  drain(): void {
    const waste = Buffer.allocUnsafe(1 << 16);
    this.#draining = setInterval(() => {
      try {
        readSync(this.#reader, waste);
      } catch {
        // Nothing was waiting.
      }
    }, DRAIN_EVERY_MS);
  }

  close(): void {
    clearInterval(this.#draining);
    this.end();
    closeSync(this.#reader);
  }
}

function script({ setUp, command }: Side, input: Pipe, output: Pipe, recording: string | undefined): string {
  // Opening for both first keeps the open for reading from waiting for a writer that has come and gone.
  const pipes = `exec 6<>${shellWord(input.path)}; exec <${shellWord(input.path)} 6>&- >${shellWord(output.path)}`;
  const relay = `while IFS= read -r line || [ -n "$line" ]; do printf ${recording}; printf '%s\\n' "$line"; done`;
  return `${setUp}; ${pipes}; ${recording === undefined ? `exec ${command}` : `${command} | ${relay}`}`;
}

function endedWell(report: Report | undefined, status: number): boolean {
  return (
    report !== undefined &&
    "status" in report &&
    report.status === status &&
    !report.signal &&
    !report.killedFor
  );
}

function ranOutOfWallTime(report: Report | undefined): boolean {
  return report !== undefined && "killedFor" in report && report.killedFor === "wall";
}

/** Gives each supervisor's report. With `record`, the first side's stdout file gets the dialogue. */
export async function converse(
  launcher: Launcher,
  sides: readonly [Side, Side],
  { success, record }: Partner,
  signal: AbortSignal,
): Promise<{ reports: (Report | undefined)[]; outwaited: boolean }> {
  const paths = sides.map(({ folder }) => join(folder, "pipe"));
  for (const { folder } of sides) writeFileSync(join(folder, "stdout"), "");
  await launcher.run(`mkfifo ${paths.map(shellWord).join(" ")}`, signal);
  const inputs = paths.map((path) => new Pipe(path));
  const stopWhenIdle = sides.map(() => new AbortController());
  let outwaited = false;
  const take = async (side: Side, at: number): Promise<Report | undefined> => {
    const other = 1 - at;
    const recording = record
      ? `'${MARKS[at]}%s\\n' "$line" >>${shellWord(join(sides[0].folder, "stdout"))}`
      : undefined;
    const printed = await launcher.run(
      script(side, inputs[at], inputs[other], recording),
      signal,
      stopWhenIdle[at].signal,
    );
    const report = parseReport(printed);
    inputs[at].drain();
    outwaited ||= at === 0 && !inputs[other].draining && ranOutOfWallTime(report);
    const well = endedWell(report, at === 0 ? 0 : success);
    if (well || outwaited) inputs[other].end();
    if (!well) stopWhenIdle[other].abort();
    return report;
  };
  const endings = await Promise.allSettled(sides.map(take));
  for (const pipe of inputs) pipe.close();
  const reports = endings.map((ending) => {
    if (ending.status === "rejected") throw ending.reason;
    return ending.value;
  });
  return { reports, outwaited };
}
