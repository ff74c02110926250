import { mkdirSync, readdirSync, rmSync, statfsSync } from "node:fs";
import { constants } from "node:os";
import { join, relative } from "node:path";
import { getSystemErrorName } from "node:util";
import type { Content } from "../core/content.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Executor, Job, Measurement, Resource } from "../core/execution.ts";
import { shellWord } from "../core/shell.ts";
import { MIB } from "../core/units.ts";
import { copyContent, inlineContent, placeContent } from "../store/content.ts";
import { fileSource } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import type { Launcher } from "./launcher.ts";
import { killPoints } from "./margins.ts";
import type { Supervisor } from "./supervisors.ts";

const STDERR_BYTES = 1 << 14;
const FLOOD_BYTES_KEPT = 1 << 15;
/** The output of a run that is not cached stays out of the store, unless it is too large for memory. */
const MOST_UNKEPT_BYTES = 8 * MIB;

type Report =
  | { errno: number }
  | (Pick<Measurement, "cpuMs" | "wallMs" | "memoryBytes" | "stackBytes"> & {
      status: number;
      signal: number;
      killedFor: Resource | null;
    });

function stage(job: Job, folder: string): void {
  mkdirSync(join(folder, "work", job.collect ?? ""), { recursive: true });
  copyContent(job.stdin ?? inlineContent(""), join(folder, "stdin"));
  for (const [name, content] of Object.entries(job.files ?? {}))
    placeContent(content, join(folder, "work", name));
}

// Real files, opened anew for each run: Node's own pipes are sockets, on which /dev/stdin
// cannot be opened and output is lost at process.exit.
function script(job: Job, folder: string, supervisor: Supervisor): string {
  const kill = killPoints(job.limits);
  const figures = [
    kill.cpuMs,
    kill.wallMs,
    kill.memoryBytes,
    job.limits.outputBytes,
    job.stackBytes,
    kill.fileBytes,
  ];
  const words = [...supervisor.command, ...figures.map(String), ...job.command];
  const exports = Object.entries(job.env ?? {}).map(
    ([name, value]) => `export ${shellWord(`${name}=${value}`)}; `,
  );
  return (
    `${exports.join("")}cd ${shellWord(join(folder, "work"))} && exec ${words.map(shellWord).join(" ")} ` +
    "3>&1 4<&0 <../stdin >../stdout 2>>../stderr 5<>../stderr"
  );
}

function tailOf(path: string): string {
  const source = fileSource(path);
  return source.read(Math.max(0, source.size - STDERR_BYTES), STDERR_BYTES).toString();
}

function measurementFrom(printed: string, job: Job, stderr: string): Measurement {
  const [line] = printed.split("\n");
  if (!line.endsWith("}"))
    throw new JudgeFailure(`The supervisor of a run ended without a report.\n${stderr}`.trim());
  const report = JSON.parse(line) as Report;
  if ("errno" in report) {
    throw new JudgeFailure(`${job.command[0]} could not be started (${getSystemErrorName(-report.errno)}).`);
  }
  const { status, signal, ...figures } = report;
  const signalName = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return {
    ...figures,
    exitCode: signal ? null : status,
    signal: signal ? (signalName ?? `signal ${signal}`) : null,
  };
}

function collect(folder: string, store: Store): Record<string, Content> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).toSorted();
  return Object.fromEntries(paths.map((path) => [relative(folder, path), store.adopt(path)]));
}

// On a full disk a program's writes fail, and its verdict would be false.
function refuseFullDisk(folder: string): void {
  const { bavail, bsize, blocks } = statfsSync(folder);
  if (blocks > 0 && bavail * bsize < MIB / 4) {
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", path: folder });
  }
}

/** Runs each job at once, in a fresh process and a folder of its own, under a supervisor. */
export function supervised(supervisor: Supervisor, launcher: Launcher, store: Store): Executor {
  return async (job, signal) => {
    const folder = store.scratchPath();
    try {
      stage(job, folder);
      const printed = await launcher.run(script(job, folder, supervisor), signal);
      refuseFullDisk(folder);
      const stderr = tailOf(join(folder, "stderr"));
      const measurement = measurementFrom(printed, job, stderr);
      const output = fileSource(join(folder, "stdout"));
      const flooded = output.size > job.limits.outputBytes;
      const isKept = !flooded && (job.cache !== "bypass" || output.size > MOST_UNKEPT_BYTES);
      return {
        ...measurement,
        killedFor: flooded ? "output" : measurement.killedFor,
        stdout: isKept
          ? store.adopt(join(folder, "stdout"))
          : inlineContent(output.read(0, flooded ? FLOOD_BYTES_KEPT : output.size)),
        stderr,
        files: job.collect ? collect(join(folder, "work", job.collect), store) : {},
        cached: false,
      };
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  };
}
