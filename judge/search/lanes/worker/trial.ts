import { isUtf8 } from "node:buffer";
import { PIPE_BYTES } from "../../../core/execution.ts";

/** What the worker is told when it starts. */
export interface LaneSettings {
  /** The built program's entry. */
  readonly main: string;
  /** A trial that costs more than this is a suspect. */
  readonly slowMs: number;
  readonly memoryBytes: number;
  readonly outputBytes: number;
  /** For a generator, whose inputs are seeds. */
  readonly generatorArgs?: readonly string[];
  /** The file that holds the input in place of stdin. */
  readonly inputFile?: string;
  /** The file that counts in place of stdout if it is written, and whether it must be. */
  readonly outputFile?: string;
  readonly needsOutputFile?: boolean;
}

export const FAILURES = ["crash", "hang", "unsupported"] as const;

/** What a trial printed, or else how it failed, as an index of `FAILURES`. */
export type Result = string | number;

const [CRASH, HANG, UNSUPPORTED] = FAILURES.keys();
const LEFT = -1;

type Callback = (...values: unknown[]) => void;

/** About what one write to a real pipe costs a process. */
const WRITE_MS = 0.01;
const realSetImmediate = setImmediate;

/** One run of the program in the fast lane. */
export class Trial {
  /** The one that is under way, or the last. */
  static current: Trial | undefined;

  readonly settings: LaneSettings;
  readonly input: Buffer;
  /** Set once it has exited, thrown, or done what the lane cannot follow. Nothing that it does later counts. */
  status: number | undefined;
  /** Callbacks that it still waits for. */
  pending = 0;
  /** What it has put in the output file. */
  file: Buffer[] | undefined;
  readonly #printed: Buffer[] = [];
  #writes = 0;
  #written = 0;
  #position: number;

  constructor(settings: LaneSettings, input: string) {
    this.settings = settings;
    this.input = Buffer.from(settings.generatorArgs ? "" : input);
    this.#position = settings.inputFile === undefined ? 0 : this.input.length;
    Trial.current = this;
  }

  /** All that is left of stdin. */
  readRest(): Buffer {
    return this.#take(this.input.length);
  }

  /** One read of stdin. A pipe gives no more than it holds, and may be filled again only once it is empty. */
  read(most = PIPE_BYTES): Buffer {
    return this.#take(Math.min(most, PIPE_BYTES - (this.#position % PIPE_BYTES)));
  }

  #take(most: number): Buffer {
    const bytes = this.input.subarray(this.#position, this.#position + most);
    this.#position += bytes.length;
    return bytes;
  }

  /** Returns the number of bytes. They are copied, since a program may fill its buffer again. */
  write(to: "stdout" | "stderr" | "file", data: unknown, encoding?: BufferEncoding): number {
    const bytes =
      typeof data === "string"
        ? Buffer.from(data, encoding)
        : data instanceof Uint8Array
          ? Buffer.from(data)
          : leave();
    this.#writes++;
    if (to === "stderr" || this.status !== undefined) return bytes.length;
    (to === "file" ? (this.file ??= []) : this.#printed).push(bytes);
    return (this.#written += bytes.length) > this.settings.outputBytes ? leave() : bytes.length;
  }

  /** In a later turn of the event loop, as the system's answers come. */
  soon(callback: Callback, ...values: unknown[]): void {
    this.pending++;
    realSetImmediate(() => this.pending-- && this.status === undefined && callback(...values));
  }

  result(tookMs: number): Result {
    const { slowMs, needsOutputFile } = this.settings;
    if (this.status !== 0 || (needsOutputFile && !this.file))
      return this.status === LEFT ? UNSUPPORTED : CRASH;
    if (tookMs + WRITE_MS * this.#writes > slowMs) return HANG;
    const bytes = Buffer.concat(this.file ?? this.#printed);
    return isUtf8(bytes) ? bytes.toString() : UNSUPPORTED;
  }
}

export function fail(): void {
  if (Trial.current) Trial.current.status ??= 1;
}

/** For whatever the lane cannot do as a process would. The trial is a suspect even if the program catches this. */
export function leave(): never {
  if (Trial.current) Trial.current.status ??= LEFT;
  throw new Error("not in the fast lane");
}

/** A property that leaves the lane when it is read, unless the program has put its own value there. */
export function trap(name: PropertyKey): PropertyDescriptor {
  return {
    configurable: true,
    get: leave,
    set(this: object, value: unknown) {
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    },
  };
}

/** A prototype for a stand-in. Whatever the real thing has and the stand-in lacks then leaves the lane when it is used. */
export function trapsFor(real: object): object {
  const traps = {};
  for (
    let owner: object = real;
    owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner) ?? Object.prototype
  ) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      const asFunction = { value: leave, writable: true, configurable: true };
      if (!(name in traps))
        Object.defineProperty(traps, name, typeof value === "function" ? asFunction : trap(name));
    }
  }
  return traps;
}
