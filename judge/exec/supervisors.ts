import { constants } from "node:os";
import { join } from "node:path";
import { getSystemErrorName } from "node:util";
import type { FileSet } from "../core/content.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { Measurement } from "../core/execution.ts";
import { fileTree } from "../store/content.ts";
import { hashFile } from "../store/files.ts";
import { assetPath } from "../store/package-files.ts";
import type { Store } from "../store/store.ts";
import { CONTRACT, type Report } from "./contract.ts";
import type { LocalJob } from "./local-job.ts";
import { findProgram, installationOf, programFingerprint } from "./machine.ts";
import { killPoints } from "./margins.ts";
import type { Confine } from "./sandbox.ts";

export interface Supervisor {
  readonly command: readonly string[];
  /** What it needs to see in the sandbox. */
  readonly reads: readonly string[];
  readonly confine?: Confine;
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

export function measurementFrom(report: Report | undefined, job: LocalJob, stderr: string): Measurement {
  if (!report) throw new JudgeFailure(`The supervisor of a run ended without a report.\n${stderr}`.trim());
  if ("errno" in report)
    throw new JudgeFailure(`${job.command[0]} could not be started (${getSystemErrorName(-report.errno)}).`);
  const { status, signal, ...figures } = report;
  const signalName = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return {
    ...figures,
    exitCode: signal ? null : status,
    signal: signal ? (signalName ?? `signal ${signal}`) : null,
  };
}

export function pollingSupervisor(): Supervisor {
  const script = assetPath("polling-supervisor.cjs");
  return { command: [process.execPath, script], reads: [...installationOf(process.execPath), script] };
}

async function compile(compiler: string, store: Store): Promise<FileSet | undefined> {
  const { execa } = await import("execa");
  const binary = store.scratchPath();
  const options = { reject: false, timeout: 60_000, stdin: "ignore" } as const;
  const macros = Object.entries(CONTRACT).map(([name, value]) => `-D${name}=${value}`);
  const built = await execa(compiler, [...macros, "-o", binary, assetPath("supervisor.c")], options);
  if (built.failed || hashFile(binary) === undefined) return undefined;
  // With no arguments it exits with 2, unless the file system forbids running it.
  const tried = await execa(binary, options);
  return tried.exitCode === 2 ? { supervisor: store.adopt(binary) } : undefined;
}

/** The C supervisor, compiled on first use; undefined where no compiler can build it. */
export async function nativeSupervisor(store: Store): Promise<Supervisor | undefined> {
  for (const compiler of ["cc", "gcc", "clang"].flatMap((name) => findProgram(name) ?? [])) {
    const key = ["supervisor", process.arch, programFingerprint(compiler)];
    const known = store.recall(key) as FileSet | undefined;
    const isKept = known !== undefined && store.holds(known.supervisor);
    const files = isKept ? known : await compile(compiler, store);
    if (!files) continue;
    if (!isKept) store.remember(key, files);
    const folder = store.folderOf(fileTree(files));
    return { command: [join(folder, "supervisor")], reads: [folder] };
  }
  return undefined;
}
