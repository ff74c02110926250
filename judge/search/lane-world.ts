// What a program sees of Node in the fast lane: stdin and stdout as strings, and little else.
// Whatever is missing here makes the program fail in the lane, and it then runs in real processes.
import * as readline from "node:readline";
import { Readable, Writable } from "node:stream";
import { format } from "node:util";

/** One run of the program. */
export interface Trial {
  readonly input: string;
  readonly argv: readonly string[];
  output: string;
  /** Set once it has called `process.exit` or thrown; nothing that it does later counts. */
  status: number | undefined;
  /** Callbacks that it still waits for. */
  pending: number;
  readonly onExit: (() => void)[];
}

export interface World {
  readonly globals: Record<string, unknown>;
  readonly require: (name: string) => unknown;
  readonly exitCode: () => number;
}

const STDIN: readonly unknown[] = [0, "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];
const STDOUT: readonly unknown[] = [1, "/dev/stdout", "/dev/fd/1"];
const STDERR: readonly unknown[] = [2, "/dev/stderr"];
const PURE_MODULES = new Set([
  "assert",
  "assert/strict",
  "buffer",
  "events",
  "os",
  "path",
  "perf_hooks",
  "stream",
  "stream/consumers",
  "string_decoder",
  "url",
  "util",
]);
const MOST_OUTPUT = 1 << 26;

const real = { process, setImmediate, require };

type Encoding = BufferEncoding | { encoding?: BufferEncoding } | undefined;

function ignore(): void {}

function refuse(): never {
  throw new Error("not in the fast lane");
}

function fakeFs(
  trial: Trial,
  print: (data: string | Uint8Array) => void,
  stream: () => Readable,
): Record<string, unknown> {
  let bytes: Buffer | undefined;
  let position = 0;
  const unread = (file: unknown): Buffer =>
    STDIN.includes(file) ? (bytes ??= Buffer.from(trial.input)).subarray(position) : refuse();
  const readFileSync = (file: unknown, options?: Encoding): string | Buffer => {
    const encoding = typeof options === "string" ? options : options?.encoding;
    const rest = unread(file);
    // Only the descriptor has a position: a path is opened anew.
    if (file === 0) position += rest.length;
    return encoding ? rest.toString(encoding) : rest;
  };
  const writeSync = (file: unknown, data: string | Uint8Array, offset?: unknown, length?: number): number => {
    const part =
      typeof data !== "string" && typeof offset === "number"
        ? data.subarray(offset, length === undefined ? undefined : offset + length)
        : data;
    if (STDOUT.includes(file)) print(part);
    else if (!STDERR.includes(file)) refuse();
    return Buffer.byteLength(part);
  };
  return {
    readFileSync,
    writeSync,
    writeFileSync: (file: unknown, data: string) => void writeSync(file, data),
    readSync: (file: unknown, target: Uint8Array, offset = 0, length = target.length - offset) => {
      const count = unread(file).copy(target, offset, 0, length);
      position += count;
      return count;
    },
    openSync: (file: unknown) => (STDIN.includes(file) ? 0 : refuse()),
    createReadStream: (file: unknown, options?: Encoding) =>
      STDIN.includes(file) && !options ? stream() : refuse(),
    promises: { readFile: async (file: unknown, options?: Encoding) => readFileSync(file, options) },
  };
}

export function worldOf(trial: Trial): World {
  const print = (data: string | Uint8Array): void => {
    if (trial.status === undefined)
      trial.output += typeof data === "string" ? data : Buffer.from(data).toString();
    if (trial.output.length > MOST_OUTPUT) refuse();
  };
  const log = (...values: unknown[]): void => print(`${format(...values)}\n`);
  const sink = (take: (data: Buffer) => void, fd: number): Writable =>
    Object.assign(new Writable({ write: (data: Buffer, _encoding, done) => [take(data), done()] }), { fd });
  let stdin: Readable | undefined;
  let stdout: Writable | undefined;
  const fakeProcess = {
    argv: trial.argv,
    env: {},
    platform: real.process.platform,
    exitCode: 0,
    nextTick: real.process.nextTick.bind(real.process),
    hrtime: real.process.hrtime,
    get stdin(): Readable {
      return (stdin ??= Object.assign(Readable.from([Buffer.from(trial.input)], { objectMode: false }), {
        fd: 0,
      }));
    },
    get stdout(): Writable {
      return (stdout ??= sink(print, 1));
    },
    get stderr(): Writable {
      return sink(ignore, 2);
    },
    exit(status?: number): never {
      for (const listener of trial.onExit.splice(0)) listener();
      trial.status ??= status ?? fakeProcess.exitCode;
      return refuse();
    },
    on: (event: string, listener: () => void) => (event === "exit" ? trial.onExit.push(listener) : refuse()),
  };
  const fakeConsole = {
    log,
    info: log,
    debug: log,
    error: ignore,
    warn: ignore,
    trace: ignore,
    assert: ignore,
  };
  const soon = (callback: (...values: unknown[]) => void, ...values: unknown[]): void => {
    trial.pending++;
    real.setImmediate(() => trial.pending-- && trial.status === undefined && callback(...values));
  };
  let fs: Record<string, unknown> | undefined;
  const fakeRequire = (name: string): unknown => {
    const id = name.startsWith("node:") ? name.slice(5) : name;
    if (id === "fs" || id === "fs/promises") {
      fs ??= fakeFs(trial, print, () => fakeProcess.stdin);
      return id === "fs" ? fs : fs.promises;
    }
    if (id === "process") return fakeProcess;
    if (id === "readline") return { createInterface: readline.createInterface };
    if (id === "module") return { createRequire: () => fakeRequire };
    return PURE_MODULES.has(id) || id === "readline/promises" ? real.require(id) : refuse();
  };
  return {
    globals: {
      process: fakeProcess,
      console: fakeConsole,
      setImmediate: soon,
      setTimeout: refuse,
      setInterval: refuse,
    },
    require: fakeRequire,
    exitCode: () => fakeProcess.exitCode,
  };
}
