// Two programs joined by named pipes. The judge holds both ends of each pipe too, so neither program
// ever dies of a closed one, and it decides when each sees the end of its input:
//
// - When one ends well, or closes its output and lives on, the other sees the end of its input, and runs on.
// - When one ends badly, the other is not told. It is stopped once it has nothing left to do, so what
//   it says is about what it was sent, and never about who happened to exit first.
// - When the first runs out of wall time, its partner is told too: one that was only waiting then ends,
//   and one that has hung does not.
import { closeSync, constants, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sumOf } from "../core/collections.ts";
import { PIPE_BYTES, type Partner, type Resource } from "../core/execution.ts";
import { shellWord } from "../core/shell.ts";
import { AwakeClock } from "./awake-clock.ts";
import { CONTRACT, parseReport, type Notice, type Report } from "./contract.ts";
import type { Launcher } from "./launcher.ts";

/** A job as shell commands. */
export interface Side {
  readonly setUp: string;
  readonly command: string;
  readonly folder: string;
}

const { TO_PARTNER, STOP_NOW, STOP_WHEN_IDLE } = CONTRACT;
const DRAIN_EVERY_MS = 1;
/** A program may close its output on the way to a bad end, of which the other must not be told. */
const CLOSING_MS = [250, 100];
/** When the first has ended, the partner floods if it is still writing this much later; or sooner, past its limit. */
const FLOOD_MS = { withinLimit: 5000, pastLimit: 2000 };
const QUIET_MS = 30;
/** Two notices this close together show that each waits for the other to read. */
const DEADLOCK_MS = 1000;
/** A side that takes this much longer than its supervisor saw was held up at its start or its end, while the other waited. */
const OVERHEAD_MS = 1000;
const MARKS = ["< ", "> "];

class Pipe {
  readonly path: string;
  /** How much `drain` has thrown away, and when it last did so. */
  drained = { bytes: 0, atMs: 0 };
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

  /** Throws away what is written from now on, so that the writer never blocks. */
  drain(): void {
    const waste = Buffer.allocUnsafe(PIPE_BYTES);
    this.#draining = setInterval(() => {
      try {
        const count = readSync(this.#reader, waste);
        if (count > 0) this.drained = { bytes: this.drained.bytes + count, atMs: performance.now() };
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
  const [from, to] = [input.path, output.path].map(shellWord);
  // Opening for both first keeps the open for reading from waiting for a writer that has come and gone.
  const start = `${setUp}; exec 7<>${from}; exec <${from} 7>&-; exec ${command} ${TO_PARTNER}>`;
  if (recording === undefined) return `${start}${to} >/dev/null`;
  const relay = `while IFS= read -r line || [ -n "$line" ]; do printf ${recording}; printf '%s\\n' "$line"; done`;
  return `${start}&1 >/dev/null | ${relay} >${to}`;
}

/** Gives each supervisor's report. With `record`, the first side's stdout file gets the dialogue. */
export async function converse(
  launcher: Launcher,
  sides: readonly [Side, Side],
  { job, success, record }: Partner,
  signal: AbortSignal,
): Promise<{ reports: (Report | undefined)[]; aliveAtTimeout: boolean }> {
  const paths = sides.map(({ folder }) => join(folder, "pipe"));
  for (const { folder } of sides) writeFileSync(join(folder, "stdout"), "");
  await launcher.run(`mkfifo ${paths.map(shellWord).join(" ")}`, signal);
  const inputs = paths.map((path) => new Pipe(path));
  // A partner may well pass on the files that it was given, whether or not they are read.
  const passedOn = 2 * sumOf(Object.values(job.files ?? {}), ({ size }) => size);
  const states = sides.map(() => ({ blockedMs: -Infinity, endedMs: Infinity, endedBadly: false }));
  const stoppedFor: (Resource | undefined)[] = [];
  let aliveAtTimeout = false;
  // The programs wait for the judge too, so its own pauses count.
  const clock = new AwakeClock();

  const order = (at: number): number | undefined => {
    clock.read();
    const [first, partner] = states;
    const { bytes, atMs } = inputs[0].drained;
    if (Math.abs(first.blockedMs - partner.blockedMs) < DEADLOCK_MS) stoppedFor[0] = "wall";
    const floodMs = bytes > passedOn + job.limits.outputBytes ? FLOOD_MS.pastLimit : FLOOD_MS.withinLimit;
    if (bytes > passedOn + PIPE_BYTES && atMs - first.endedMs > floodMs) stoppedFor[1] = "output";
    if (stoppedFor[at]) return STOP_NOW;
    // A writer that mostly waits to be drained would look idle.
    const isWriting = at === 1 && performance.now() - Math.max(atMs, first.endedMs) < QUIET_MS;
    return states[1 - at].endedBadly && !isWriting ? STOP_WHEN_IDLE : undefined;
  };
  const take = async (side: Side, at: number): Promise<Report | undefined> => {
    const other = 1 - at;
    const hear = (line: string): void => {
      if (line === ("blocked" satisfies Notice)) states[at].blockedMs = performance.now();
      if (line === ("closed" satisfies Notice))
        setTimeout(() => states[at].endedBadly || inputs[other].end(), CLOSING_MS[at]).unref();
    };
    const recording = record
      ? `'${MARKS[at]}%s\\n' "$line" >>${shellWord(join(sides[0].folder, "stdout"))}`
      : undefined;
    const printed = await launcher.run(script(side, inputs[at], inputs[other], recording), signal, {
      hear,
      order: () => order(at),
    });
    inputs[at].drain();
    const report = parseReport(printed);
    const ended = report && "status" in report ? report : undefined;
    const killedFor = ended?.killedFor && (stoppedFor[at] ?? ended.killedFor);
    const endedWell = ended?.status === (at === 0 ? 0 : success) && !ended.signal && !killedFor;
    Object.assign(states[at], { endedMs: performance.now(), endedBadly: !endedWell });
    aliveAtTimeout ||= at === 0 && states[other].endedMs === Infinity && killedFor === "wall";
    if (endedWell || aliveAtTimeout) inputs[other].end();
    if (!ended) return report;
    const judge = clock.read();
    const heldUpMs = judge.awakeMs - ended.wallMs - OVERHEAD_MS;
    return {
      ...ended,
      killedFor: killedFor ?? null,
      pausedMs: Math.max(ended.pausedMs, judge.pausedMs, heldUpMs),
    };
  };
  const endings = await Promise.allSettled(sides.map(take));
  for (const pipe of inputs) pipe.close();
  const reports = endings.map((ending) => {
    if (ending.status === "rejected") throw ending.reason;
    return ending.value;
  });
  return { reports, aliveAtTimeout };
}
