import { constants } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { getSystemErrorName } from "node:util";
import { JudgeFailure } from "../core/errors.ts";
import type { Measurement } from "../core/execution.ts";
import { fileTree } from "../store/content.ts";
import { assetPath } from "../store/package-files.ts";
import type { Store } from "../store/store.ts";
import { compiled } from "./compiled.ts";
import { CONTRACT, type Report } from "./contract.ts";
import type { LocalJob } from "./local-job.ts";
import { installationOf } from "./machine.ts";
import { killPoints } from "./margins.ts";
import { RECORDS } from "./records.ts";
import type { Confine } from "./sandbox.ts";

/** A process that stays alive and is talked to. */
export interface Worker {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Resolves once nothing of it is left. */
  stop(): Promise<void>;
}

export interface Supervisor {
  readonly command: readonly string[];
  /** What it needs to see in the sandbox. */
  readonly reads: readonly string[];
  readonly confine?: Confine;
  /** Whether it can run one command after another. */
  readonly staysWarm?: boolean;
  /** It is told of each process that is started to stay, which someone must stop. */
  readonly onWorker?: (worker: Worker) => void;
}

/** The whole command line that runs a job, whose files are staged in `work`. */
export function supervisorCommand(
  { command, reads, confine }: Supervisor,
  job: LocalJob,
  work: string,
  kill = killPoints(job),
): string[] {
  const settings = [
    kill.cpuMs,
    kill.wallMs,
    kill.memoryBytes,
    job.limits.outputBytes,
    job.stackBytes,
    kill.fileBytes,
    job.isJoined ? CONTRACT.JOINED : job.pipes ? CONTRACT.PIPED : CONTRACT.FILES,
    job.outputFile ?? "",
  ];
  return [...(confine?.(job, work, reads) ?? []), ...command, ...settings.map(String), ...job.command];
}

/** What that command is started with. The sandbox sets a job's variables inside, since LD_PRELOAD would load code outside. */
export function startingEnv({ confine }: Supervisor, job: LocalJob, work: string): Record<string, string> {
  return { HOME: work, TMPDIR: work, ...(!confine && job.env) };
}

export function measurementFrom(report: Report | undefined, job: LocalJob, stderr: string): Measurement {
  if (!report) throw new JudgeFailure(`The supervisor of a run ended without a report.\n${stderr}`.trim());
  if ("errno" in report)
    throw new JudgeFailure(`${job.command[0]} could not be started (${getSystemErrorName(-report.errno)}).`);
  const { status, signal, ...figures } = report;
  const nameOf = (): string | undefined =>
    Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return {
    ...figures,
    exitCode: signal ? null : status,
    signal: signal ? (nameOf() ?? `signal ${signal}`) : null,
  };
}

export function pollingSupervisor(): Supervisor {
  const script = assetPath("polling-supervisor.cjs");
  return { command: [process.execPath, script], reads: [...installationOf(process.execPath), script] };
}

/** The C supervisor; undefined where no compiler can build it. */
export async function nativeSupervisor(store: Store): Promise<Supervisor | undefined> {
  const records = Object.entries(RECORDS).map(([name, letter]) => `${name}='${letter}'`);
  const binary = await compiled(store, "supervisor.c", [`-DRECORDS=${records.join()}`], async (path) => {
    const { execa } = await import("execa");
    // With no arguments it exits with 2, unless the file system forbids running it.
    return (await execa(path, { reject: false, timeout: 60_000, stdin: "ignore" })).exitCode === 2;
  });
  if (!binary) return undefined;
  const folder = store.folderOf(fileTree({ supervisor: binary }));
  return { command: [join(folder, "supervisor")], reads: [folder], staysWarm: process.platform === "linux" };
}
