import { isUtf8 } from "node:buffer";
import { PIPE_BYTES, type Call } from "../../../core/execution.ts";
import { FAILURES, type LaneSettings, type TrialResult } from "../../../core/worker-protocol.ts";

const [CRASH, HANG, UNSUPPORTED] = FAILURES.keys();
/** These stand in for an exit status where a trial has none. */
const [LEFT, THREW] = [-1, -2];

type Callback = (...values: unknown[]) => void;

/** This is about what one write to a real pipe costs a process. */
const WRITE_MS = 0.01;
const realSetImmediate = setImmediate;

/** A trial is one run of the program in the fast lane. */
export class Trial {
  /** This is the trial that is under way, or else the last one. */
  static current: Trial | undefined;

  readonly settings: LaneSettings;
  /** It was given these files, by name. */
  readonly given: Readonly<Record<string, string>>;
  /** This is set once it has exited, thrown, or done what the lane cannot follow. Nothing that it does later counts. */
  status: number | undefined;
  /** It still waits for this many callbacks. */
  pending = 0;
  /** This holds, by name, what it has written to the output file and to the folder that is collected. */
  readonly files = new Map<string, Buffer[]>();
  readonly #printed: Buffer[] = [];
  readonly #input: Buffer;
  #writes = 0;
  #written = 0;
  #position = 0;

  constructor(settings: LaneSettings, { stdin = "", files = {} }: Call<string>) {
    this.settings = settings;
    this.given = files;
    this.#input = Buffer.from(stdin);
    Trial.current = this;
  }

  /** Reads all that is left of stdin. */
  readRest(): Buffer {
    return this.#take(this.#input.length);
  }

  /** Reads stdin once. A pipe gives no more than it holds, and may be filled again only once it is empty. */
  read(most = PIPE_BYTES): Buffer {
    return this.#take(Math.min(most, PIPE_BYTES - (this.#position % PIPE_BYTES)));
  }

  #take(most: number): Buffer {
    const bytes = this.#input.subarray(this.#position, this.#position + most);
    this.#position += bytes.length;
    return bytes;
  }

  /** Returns the number of bytes. They are copied, since a program may fill its buffer again. */
  write(to: "stdout" | "stderr" | Buffer[], data: unknown, encoding?: BufferEncoding): number {
    const bytes =
      typeof data === "string"
        ? Buffer.from(data, encoding)
        : data instanceof Uint8Array
          ? Buffer.from(data)
          : leaveLane();
    this.#writes++;
    if (to === "stderr" || this.status !== undefined) return bytes.length;
    (to === "stdout" ? this.#printed : to).push(bytes);
    return (this.#written += bytes.length) > this.settings.outputBytes ? leaveLane() : bytes.length;
  }

  /** Calls back in a later turn of the event loop, which is when the system's answers come. */
  soon(callback: Callback, ...values: unknown[]): void {
    this.pending++;
    realSetImmediate(() => this.pending-- && this.status === undefined && callback(...values));
  }

  result(tookMs: number): TrialResult {
    const { slowMs, outputFile = "", needsOutputFile, answersByStatus, collect } = this.settings;
    const { status = THREW } = this;
    const file = this.files.get(outputFile);
    if (status < 0) return status === LEFT ? UNSUPPORTED : CRASH;
    if (tookMs + WRITE_MS * this.#writes > slowMs) return HANG;
    if (answersByStatus) return String(status);
    if (status !== 0 || (needsOutputFile && !file)) return CRASH;
    const bytes = Buffer.concat(file ?? this.#printed);
    if (!isUtf8(bytes)) return UNSUPPORTED;
    if (collect === undefined) return bytes.toString();
    const collected = [...this.files].filter(([name]) => name !== outputFile);
    const files = collected.map(([name, parts]) => [
      name.slice(collect.length + 1),
      Buffer.concat(parts).toString(),
    ]);
    return { output: bytes.toString(), files: Object.fromEntries(files) as Record<string, string> };
  }
}

export function fail(): void {
  if (Trial.current) Trial.current.status ??= THREW;
}

/**
 * This is called for whatever the lane cannot do as a process would. The trial goes to a real process even if the
 * program catches the error.
 */
export function leaveLane(): never {
  if (Trial.current) Trial.current.status ??= LEFT;
  throw new Error("not in the fast lane");
}

/** Makes a property that leaves the lane when it is read, unless the program has put its own value there. */
export function trap(name: PropertyKey): PropertyDescriptor {
  return {
    configurable: true,
    get: leaveLane,
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  };
}

/**
 * Makes the prototype of a stand-in. Whatever the real thing has and the stand-in lacks then leaves the lane when it is
 * used.
 */
export function trapsFor(real: object): object {
  const traps = {};
  for (
    let owner: object = real;
    owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner) ?? Object.prototype
  ) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      const asFunction = { value: leaveLane, writable: true, configurable: true };
      if (!(name in traps))
        Object.defineProperty(traps, name, typeof value === "function" ? asFunction : trap(name));
    }
  }
  return traps;
}
