// This stands in for node:fs in the fast lane. Only the plain forms of a call are followed: any other leaves the lane.
import * as realFs from "node:fs";
import { dirname, relative } from "node:path";
import type { Readable } from "node:stream";
import { memoised } from "../../../core/collections.ts";
import { leaveLane, trapsFor, type Trial } from "./trial.ts";

type EncodingOptions = BufferEncoding | { encoding?: BufferEncoding | null } | null | undefined;

/** A program gets this descriptor when it opens stdin by a path. */
const REOPENED = 1000;
/** The descriptors of the files that a trial is given start here. */
const FIRST_FILE = REOPENED + 1;
const WORKING_FOLDER = process.cwd();
const STDIN_PATHS: readonly unknown[] = [
  "/dev/stdin",
  "/dev/fd/0",
  "/proc/self/fd/0",
  "dev/stdin",
  "./dev/stdin",
];
const OUTPUTS = new Map<unknown, "stdout" | "stderr">([
  [1, "stdout"],
  ["/dev/stdout", "stdout"],
  ["/dev/fd/1", "stdout"],
  [2, "stderr"],
  ["/dev/stderr", "stderr"],
]);

const fromWorkingFolder = memoised((path: string) => relative(WORKING_FOLDER, path));

const TRAPS = trapsFor(realFs);
const PROMISE_TRAPS = trapsFor(realFs.promises);

/** `flag` is the one that the call has by default. */
function encodingOf(options: EncodingOptions, flag?: string): BufferEncoding | undefined {
  if (typeof options === "string") return options;
  const isPlain = Object.entries(options ?? {}).every(
    ([key, value]) => key === "encoding" || (key === "flag" && value === flag),
  );
  return isPlain ? (options?.encoding ?? undefined) : leaveLane();
}

/** Gives the part of a buffer that a call names. A pipe has no positions, so a call that gives one leaves the lane. */
function partOf(
  buffer: unknown,
  offset: unknown = 0,
  length?: unknown,
  position: unknown = null,
): Uint8Array {
  if (!(buffer instanceof Uint8Array) || typeof offset !== "number" || position !== null) return leaveLane();
  const count = length ?? buffer.length - offset;
  const fits = Number.isInteger(offset) && Number.isInteger(count) && offset >= 0 && Number(count) > 0;
  return fits && offset + Number(count) <= buffer.length
    ? buffer.subarray(offset, offset + Number(count))
    : leaveLane();
}

export function fakeFs(trial: Trial, openStdin: () => Readable): { promises: object } {
  const { outputFile, collect } = trial.settings;
  let isReopened = false;
  const isStdin = (file: unknown): boolean => file === 0 || (file === REOPENED && isReopened);
  /** This holds what is still unread of each given file that is open. */
  const unread = new Map<unknown, Buffer>();
  let opened = 0;
  const nameOf = (file: unknown): string =>
    typeof file === "string" && !/\.\.|\/$/.test(file) ? fromWorkingFolder(file) : "";
  const givenAs = (file: unknown): string | undefined =>
    Object.hasOwn(trial.given, nameOf(file)) ? trial.given[nameOf(file)] : undefined;
  const isWritable = (name: string): boolean => name === outputFile || dirname(name) === collect;
  /** The worker sees what a run would, but for its descriptors and the trial's own files. */
  const ordinary = (file: unknown): string =>
    typeof file !== "string" ||
    /\b(dev|proc)\b/.test(file) ||
    [...Object.keys(trial.given), outputFile, collect].some((name) => name && file.includes(name))
      ? leaveLane()
      : file;
  const take = (file: unknown, most = Infinity): Buffer => {
    const bytes = unread.get(file) ?? leaveLane();
    unread.set(file, bytes.subarray(most));
    return bytes.subarray(0, most);
  };

  const bytesOf = (file: unknown): Buffer => {
    if (isStdin(file) || STDIN_PATHS.includes(file)) return trial.readRest();
    if (typeof file === "number") return take(file);
    const text = givenAs(file);
    return text === undefined ? realFs.readFileSync(ordinary(file)) : Buffer.from(text);
  };
  const readFileSync = (file: unknown, options?: EncodingOptions): string | Buffer => {
    const encoding = encodingOf(options, "r");
    return encoding ? bytesOf(file).toString(encoding) : Buffer.from(bytesOf(file));
  };
  const writer =
    (appends: boolean) =>
    (file: unknown, data: unknown, options?: EncodingOptions): void => {
      const stream = OUTPUTS.get(file);
      const name = stream ? "" : nameOf(file);
      const to = stream ?? (isWritable(name) ? (appends && trial.files.get(name)) || [] : leaveLane());
      if (typeof to !== "string" && trial.status === undefined) trial.files.set(name, to);
      trial.write(to, data, encodingOf(options));
    };
  const fs = {
    __proto__: TRAPS,
    readFileSync,
    appendFileSync: writer(true),
    writeFileSync: writer(false),
    writeSync(file: unknown, data: unknown, ...rest: unknown[]): number {
      const to = (typeof file === "number" && OUTPUTS.get(file)) || leaveLane();
      if (typeof data !== "string") return trial.write(to, partOf(data, ...rest));
      const [position = null, encoding] = rest;
      return position === null ? trial.write(to, data, encodingOf(encoding as EncodingOptions)) : leaveLane();
    },
    readSync(file: unknown, buffer: unknown, ...rest: unknown[]): number {
      const target = [0, 2, 3].includes(rest.length) ? partOf(buffer, ...rest) : leaveLane();
      return (isStdin(file) ? trial.read(target.length) : take(file, target.length)).copy(target);
    },
    readFile(file: unknown, ...rest: unknown[]): void {
      const done = rest.pop() as (error: null, data: unknown) => void;
      const data =
        isStdin(file) || STDIN_PATHS.includes(file)
          ? readFileSync(file, rest[0] as EncodingOptions)
          : leaveLane();
      trial.soon(() => done(null, data));
    },
    openSync(file: unknown, flags: unknown = "r"): number {
      if (flags !== "r" && flags !== "rs") leaveLane();
      if (STDIN_PATHS.includes(file)) {
        isReopened = true;
        return REOPENED;
      }
      unread.set(FIRST_FILE + opened, Buffer.from(givenAs(file) ?? leaveLane()));
      return FIRST_FILE + opened++;
    },
    closeSync(file: unknown): void {
      if (!unread.delete(file)) isReopened = file === REOPENED && isReopened ? false : leaveLane();
    },
    existsSync(file: unknown): boolean {
      if (STDIN_PATHS.includes(file) || givenAs(file) !== undefined) return true;
      return isWritable(nameOf(file)) ? trial.files.has(nameOf(file)) : realFs.existsSync(ordinary(file));
    },
    createReadStream: (file: unknown, options?: unknown) =>
      STDIN_PATHS.includes(file) && !options ? openStdin() : leaveLane(),
    promises: {
      __proto__: PROMISE_TRAPS,
      async readFile(file: unknown, options?: EncodingOptions): Promise<string | Buffer> {
        if (typeof file !== "string") leaveLane();
        await new Promise((resolve) => trial.soon(resolve));
        return readFileSync(file, options);
      },
    },
  };
  return fs;
}
