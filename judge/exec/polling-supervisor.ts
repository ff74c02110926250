// The supervisor for machines with no C compiler: a program of its own, with the arguments,
// descriptors and report of supervisor.c. Node cannot call wait4, so its figures are polled. Nor can it
// keep a pipe blocking, so the command always gets the files themselves; nor see that it is `blocked`.
import { spawn } from "node:child_process";
import { closeSync, fstatSync, ftruncateSync, lstatSync, readFileSync, readSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import { sumOf } from "../core/collections.ts";
import type { Resource } from "../core/execution.ts";
import { AwakeClock } from "./awake-clock.ts";
import { CONTRACT, type Notice, type Report } from "./contract.ts";
import {
  hasAsStdout,
  hasClosedStdout,
  hasRunnableThread,
  memoryOf,
  processRow,
  processTable,
  starvedMsOf,
  type ProcessRow,
} from "./process-table.ts";

const { REPORT, LIFELINE, STDERR_FILE, TO_PARTNER, JOINED, STOP_NOW, STDERR_KEPT, STDERR_MOST } = CONTRACT;
const { STOP_WHEN_IDLE, MOST_PROCESSES, MOST_THREADS, STARVED_WALL_FACTOR } = CONTRACT;
const POLL_MS = process.platform === "linux" ? 3 : 25;
const IDLE_MS = 150;

const [cpuLimit, wallLimit, memoryLimit, outputLimit, stackLimit, fileLimit, streams] = process.argv
  .slice(2, 9)
  .map(Number);
const [outputFile, ...command] = process.argv.slice(9);

// POSIX counts a file limit in blocks of 512 bytes. Descriptor 3 says that the command was not found.
const SCRIPT = `ulimit -c 0; ulimit -S -s ${Math.floor(stackLimit / 1024)} 2>/dev/null
ulimit -f ${Math.ceil(fileLimit / 512)} 2>/dev/null; trap '' XFSZ
command -v "$1" >/dev/null || { echo '{"errno":${constants.errno.ENOENT}}' >&3; exit 127; }
exec "$@" 3>&- 4>&- 5>&- 6>&-`;

/** The pipe to its partner, for as long as it has that open. */
let toPartner = streams === JOINED ? fstatSync(TO_PARTNER) : undefined;
const unrelated = new Set(processTable(new Set()).map(({ pid }) => pid));
const clock = new AwakeClock();
const child = spawn("/bin/sh", ["-c", SCRIPT, "sh", ...command], {
  detached: true,
  stdio: [0, toPartner ? TO_PARTNER : 1, 2, REPORT],
});
if (toPartner) closeSync(TO_PARTNER);
const root = child.pid ?? process.exit(1);
let family = new Set([root]);
const peak = { cpuMs: 0, memoryBytes: 0, stackBytes: 0 };
let stackGrewMs = 0;
let killedFor: Resource | null = null;
let order: number | undefined;
/** As in supervisor.c, only an order that has just come stops an idle command. */
let isOrderFresh = false;
/** These go by the clock: when it was last polled and last busy, and for how long it has been active and stopped. */
let [polledMs, busyAtMs, activeMs, stoppedMs] = [0, 0, 0, 0];

function findFamily(): ProcessRow[] {
  const rows: ProcessRow[] = [];
  for (const row of processTable(unrelated)) {
    const related =
      family.has(row.pid) ||
      family.has(row.parent) ||
      row.group === root ||
      row.parent === process.pid ||
      // An orphan in a session of its own would keep the partner from the end of its input.
      (toPartner && hasAsStdout(row.pid, toPartner));
    if (related) rows.push(row);
    (related ? family : unrelated).add(row.pid);
  }
  family = new Set(rows.map(({ pid }) => pid));
  return rows;
}

function killFamily(): void {
  for (const pid of [-root, ...findFamily().map((row) => row.pid)]) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

function trimStderr(): void {
  const { size } = fstatSync(STDERR_FILE);
  if (size < STDERR_MOST) return;
  const tail = Buffer.alloc(STDERR_KEPT);
  readSync(STDERR_FILE, tail, 0, STDERR_KEPT, size - STDERR_KEPT);
  writeSync(STDERR_FILE, tail, 0, STDERR_KEPT, 0);
  ftruncateSync(STDERR_FILE, STDERR_KEPT);
}

/** Gives -1 if the command has made none. A link does not count: the command chose where it leads. */
function outputFileSize(): number {
  const stats = lstatSync(outputFile, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : -1;
}

/** Puts the output file in place of what was printed, and says whether there was one. */
function takeOutputFile(): boolean {
  if (outputFileSize() < 0 || fstatSync(1).size > outputLimit) return false;
  const bytes = readFileSync(outputFile);
  ftruncateSync(1);
  writeSync(1, bytes, 0, bytes.length, 0);
  return true;
}

function reasonToKill(): Resource | null {
  const rows = findFamily();
  const memories = rows.map(({ pid }) => memoryOf(pid));
  const cpuMs = sumOf(rows, (row) => row.cpuMs);
  const wallMs = clock.read().awakeMs;
  const isActive = cpuMs > peak.cpuMs || rows.some(({ pid }) => hasRunnableThread(pid));
  const isStopped = rows.some((row) => row.stopped);
  const isIdle = !isActive && !isStopped;
  if (isActive) activeMs += wallMs - polledMs;
  if (isStopped) stoppedMs += wallMs - polledMs;
  polledMs = wallMs;
  if (toPartner && isIdle && hasClosedStdout(root, rows, toPartner)) {
    writeSync(REPORT, `${"closed" satisfies Notice}\n`);
    toPartner = undefined;
  }
  if (order !== STOP_WHEN_IDLE || !isIdle) busyAtMs = wallMs;
  if (order === STOP_NOW || (isOrderFresh && wallMs - busyAtMs > IDLE_MS)) return "idle";
  isOrderFresh = false;
  peak.cpuMs = Math.max(peak.cpuMs, cpuMs);
  peak.memoryBytes = Math.max(
    peak.memoryBytes,
    sumOf(memories, (m) => m.resident),
    ...memories.map((m) => m.peak),
  );
  const stackBytes = Math.max(peak.stackBytes, ...memories.map((m) => m.stack));
  if (stackBytes > peak.stackBytes) stackGrewMs = cpuMs;
  peak.stackBytes = stackBytes;

  if (Math.max(fstatSync(1).size, outputFileSize()) > outputLimit) return "output";
  if (rows.length > MOST_PROCESSES || sumOf(rows, (row) => row.threads) > MOST_THREADS) return "processes";
  if (peak.memoryBytes > memoryLimit) return "memory";
  if (peak.cpuMs > cpuLimit) return "cpu";
  if (wallMs <= wallLimit) return null;
  const starvedMs = sumOf(rows, ({ pid }) => starvedMsOf(pid));
  return wallMs - starvedMs > wallLimit || wallMs > STARVED_WALL_FACTOR * wallLimit ? "wall" : null;
}

function abandon(): never {
  killFamily();
  process.exit(1);
}

setInterval(() => {
  killedFor ??= reasonToKill();
  if (killedFor) killFamily();
  trimStderr();
}, POLL_MS);

new Socket({ fd: LIFELINE, writable: false })
  .on("end", abandon)
  .on("error", abandon)
  .on("data", (bytes: Buffer) => ([order, isOrderFresh] = [bytes.at(-1), true]));
// As process 1 of a sandbox, every signal comes from inside. SIGUSR1 would open the inspector.
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP", "SIGUSR1"])
  process.on(signal, () => process.pid === 1 || abandon());

child.on("exit", (status, signal) => {
  const { awakeMs, pausedMs } = clock.read();
  killFamily();
  const cpuMs = Math.max(peak.cpuMs, processRow(process.pid)?.childrenCpuMs ?? 0);
  const report: Report = {
    status: status ?? 0,
    signal: signal ? constants.signals[signal] : 0,
    killedFor,
    ...peak,
    stackGrewMs,
    cpuMs,
    wallMs: Math.round(awakeMs + pausedMs),
    activeMs,
    pausedMs: pausedMs + stoppedMs,
    wroteFile: takeOutputFile(),
  };
  writeSync(REPORT, `${JSON.stringify(report)}\n`);
  process.exit(0);
});
