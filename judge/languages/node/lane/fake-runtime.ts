// This is all that a program sees of Node in the fast lane: stdin and stdout as pipes would be, and little else.
import { Socket } from "node:net";
import { Readable, Writable } from "node:stream";
import { format } from "node:util";
import { fakeFs } from "./fs.ts";
import { watch } from "./realm.ts";
import { fail, leaveLane, trap, trapsFor, type Trial } from "./trial.ts";

export interface FakeRuntime {
  readonly globals: Record<string, unknown>;
  /** Gives one of Node's own modules, by its name without node:. */
  readonly builtin: (id: string) => unknown;
  /** Ends the trial as a process ends that has nothing left to do. */
  readonly finish: () => void;
}

/** These touch nothing outside the process, and keep nothing waiting. */
const PURE_MODULES = new Set([
  "assert",
  "assert/strict",
  "buffer",
  "events",
  "os",
  "path",
  "perf_hooks",
  "readline",
  "readline/promises",
  "stream",
  "stream/consumers",
  "stream/promises",
  "string_decoder",
  "url",
  "util",
]);

const real = { process, console, require, env: { ...process.env } };
export const MADE_ON_USE = ["stdin", "stdout", "stderr", "env"];
const MAKERS = Symbol("makers");
/** The getters are shared, since new ones for each trial would cost a tenth of a small trial. */
const PROCESS_PROTOTYPE = trapsFor(process);
for (const name of MADE_ON_USE) {
  Object.defineProperty(PROCESS_PROTOTYPE, name, {
    get(this: { [MAKERS]: Record<string, () => unknown> }) {
      return this[MAKERS][name]();
    },
    set: leaveLane,
  });
}
const CONSOLE_TRAPS = trapsFor(console);

function withSocketTraps(prototype: object, others: readonly string[]): void {
  for (const name of [...Object.getOwnPropertyNames(Socket.prototype), "_handle"])
    if (!(name in prototype)) Object.defineProperty(prototype, name, trap(name));
  for (const name of others) Object.defineProperty(prototype, name, trap(name));
}

class Stdin extends Readable {
  readonly fd = 0;
  readonly #trial: Trial;

  constructor(trial: Trial) {
    super();
    this.#trial = trial;
  }

  override _read(): void {
    this.#trial.soon(() => {
      const chunk = this.#trial.read();
      this.push(chunk.length > 0 ? Buffer.from(chunk) : null);
      if (chunk.length === 0) this.read(0);
    });
  }
}

class Output extends Writable {
  readonly fd: number;
  readonly #trial: Trial;

  constructor(trial: Trial, fd: number) {
    super({ decodeStrings: false });
    this.#trial = trial;
    this.fd = fd;
  }

  override _write(data: unknown, encoding: BufferEncoding, done: () => void): void {
    this.#trial.write(this.fd === 1 ? "stdout" : "stderr", data, encoding);
    done();
  }
}

withSocketTraps(Stdin.prototype, []);
withSocketTraps(Output.prototype, ["end", "destroy"]);

export function fakeRuntime(trial: Trial, args: readonly string[]): FakeRuntime {
  const made: {
    stdin?: Stdin;
    stdout?: Output;
    stderr?: Output;
    env?: object;
    fs?: ReturnType<typeof fakeFs>;
  } = {};
  const readers: Stdin[] = [];
  const onExit: ((status: unknown) => void)[] = [];
  let immediates = 0;
  // Whether a pipe's data or a program's own callback comes first is a race that the lane cannot run.
  const refuseRace = (): void => {
    if (immediates > 0 && readers.some((reader) => !reader.readableEnded)) leaveLane();
  };
  const openStdin = (): Stdin => {
    readers.push(new Stdin(trial));
    refuseRace();
    return readers[readers.length - 1];
  };
  const finish = (): void => {
    if (trial.status !== undefined) return;
    for (const listener of onExit.splice(0)) listener(fakeProcess.exitCode ?? 0);
    const status = fakeProcess.exitCode ?? 0;
    if (Number.isInteger(status)) trial.status ??= Number(status) & 0xff;
    else fail();
  };
  const listen = (event: string, listener: (status: unknown) => void): unknown => {
    if (typeof listener !== "function" || !["exit", "SIGINT", "SIGTERM"].includes(event)) leaveLane();
    if (event === "exit") onExit.push(listener);
    return fakeProcess;
  };
  const makers = {
    stdin: (): Readable => (made.stdin ??= openStdin()),
    stdout: (): Writable => (made.stdout ??= new Output(trial, 1)),
    stderr: (): Writable => (made.stderr ??= new Output(trial, 2)),
    env: (): object => (made.env ??= { ...real.env }),
  };
  const { platform, arch, version, versions, execPath, hrtime } = real.process;
  const fakeProcess = {
    __proto__: PROCESS_PROTOTYPE,
    [MAKERS]: makers,
    argv: [execPath, trial.settings.main, ...args],
    platform,
    arch,
    version,
    versions,
    hrtime,
    exitCode: undefined as unknown,
    cwd: () => real.process.cwd(),
    nextTick: (callback: () => void, ...values: unknown[]) => real.process.nextTick(callback, ...values),
    getBuiltinModule: (name: string) => builtin(name.replace(/^node:/, "")),
    exit(status?: unknown): never {
      fakeProcess.exitCode = status ?? fakeProcess.exitCode;
      finish();
      return leaveLane();
    },
    openStdin: (): Readable => makers.stdin().resume(),
    on: listen,
    once: listen,
  };
  /** A program that has touched the stream may have changed it, or left writes waiting in it. */
  const printer =
    (to: "stdout" | "stderr") =>
    (...values: unknown[]): void => {
      const line = `${format(...values)}\n`;
      if (made[to]) made[to].write(line);
      else trial.write(to, line);
    };
  const [log, error] = [printer("stdout"), printer("stderr")];
  const assert = (holds: unknown, ...values: unknown[]): void => (holds ? undefined : error(...values));
  const fakeConsole = { __proto__: CONSOLE_TRAPS, log, info: log, debug: log, error, warn: error, assert };

  function builtin(id: string): unknown {
    if (id === "fs" || id === "fs/promises") {
      made.fs ??= fakeFs(trial, openStdin);
      return id === "fs" ? made.fs : made.fs.promises;
    }
    if (id === "process") return fakeProcess;
    if (id === "console") return fakeConsole;
    return PURE_MODULES.has(id) ? watch(real.require(id) as object) : leaveLane();
  }

  const setImmediate = (callback: (...values: unknown[]) => void, ...values: unknown[]): void => {
    immediates++;
    refuseRace();
    trial.soon(() => immediates-- && callback(...values));
  };
  return { globals: { process: fakeProcess, console: fakeConsole, setImmediate }, builtin, finish };
}
