// The fast lane's node:fs. Only the plain forms of a call are followed: any other leaves the lane.
import * as realFs from "node:fs";
import type { Readable } from "node:stream";
import { leave, trapsFor, type Trial } from "./trial.ts";

type Options = BufferEncoding | { encoding?: BufferEncoding | null } | null | undefined;

/** The descriptor that opening stdin by a path gives. */
const REOPENED = 1000;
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

const TRAPS = trapsFor(realFs);
const PROMISE_TRAPS = trapsFor(realFs.promises);

/** `flag` is the one that the call has by default. */
function encodingOf(options: Options, flag?: string): BufferEncoding | undefined {
  if (typeof options === "string") return options;
  const isPlain = Object.entries(options ?? {}).every(
    ([key, value]) => key === "encoding" || (key === "flag" && value === flag),
  );
  return isPlain ? (options?.encoding ?? undefined) : leave();
}

/** The part of a buffer that a call names. A pipe has no positions. */
function partOf(
  buffer: unknown,
  offset: unknown = 0,
  length?: unknown,
  position: unknown = null,
): Uint8Array {
  if (!(buffer instanceof Uint8Array) || typeof offset !== "number" || position !== null) return leave();
  const count = length ?? buffer.length - offset;
  const fits = Number.isInteger(offset) && Number.isInteger(count) && offset >= 0 && Number(count) > 0;
  return fits && offset + Number(count) <= buffer.length
    ? buffer.subarray(offset, offset + Number(count))
    : leave();
}

export function fakeFs(trial: Trial, openStdin: () => Readable): { promises: object } {
  const { inputFile, outputFile } = trial.settings;
  const isNamed = (file: unknown, name?: string): boolean =>
    name !== undefined && (file === name || file === `./${name}`);
  let isReopened = false;
  const isStdin = (file: unknown): boolean => file === 0 || (file === REOPENED && isReopened);
  /** The worker sees what a run would, but for its descriptors and the case's own files. */
  const ordinary = (file: unknown): string =>
    typeof file !== "string" ||
    /\b(dev|proc)\b/.test(file) ||
    [inputFile, outputFile].some((name) => name && file.includes(name))
      ? leave()
      : file;

  const readFileSync = (file: unknown, options?: Options): string | Buffer => {
    const encoding = encodingOf(options, "r");
    const isInput = isStdin(file) || STDIN_PATHS.includes(file);
    const bytes = isInput
      ? trial.readRest()
      : isNamed(file, inputFile)
        ? trial.input
        : realFs.readFileSync(ordinary(file));
    return encoding ? bytes.toString(encoding) : Buffer.from(bytes);
  };
  const appendFileSync = (file: unknown, data: unknown, options?: Options): void => {
    trial.write(
      isNamed(file, outputFile) ? "file" : (OUTPUTS.get(file) ?? leave()),
      data,
      encodingOf(options),
    );
  };
  const fs = {
    __proto__: TRAPS,
    readFileSync,
    appendFileSync,
    writeFileSync(file: unknown, data: unknown, options?: Options): void {
      if (isNamed(file, outputFile) && trial.status === undefined) trial.file = [];
      appendFileSync(file, data, options);
    },
    writeSync(file: unknown, data: unknown, ...rest: unknown[]): number {
      const to = (typeof file === "number" && OUTPUTS.get(file)) || leave();
      if (typeof data !== "string") return trial.write(to, partOf(data, ...rest));
      const [position = null, encoding] = rest;
      return position === null ? trial.write(to, data, encodingOf(encoding as Options)) : leave();
    },
    readSync(file: unknown, buffer: unknown, ...rest: unknown[]): number {
      const target = isStdin(file) && [0, 2, 3].includes(rest.length) ? partOf(buffer, ...rest) : leave();
      return trial.read(target.length).copy(target);
    },
    readFile(file: unknown, ...rest: unknown[]): void {
      const done = rest.pop() as (error: null, data: unknown) => void;
      const data =
        isStdin(file) || STDIN_PATHS.includes(file) ? readFileSync(file, rest[0] as Options) : leave();
      trial.soon(() => done(null, data));
    },
    openSync(file: unknown, flags: unknown = "r"): number {
      isReopened = STDIN_PATHS.includes(file) && (flags === "r" || flags === "rs");
      return isReopened ? REOPENED : leave();
    },
    closeSync(file: unknown): void {
      isReopened = file === REOPENED && isReopened ? false : leave();
    },
    existsSync: (file: unknown) =>
      STDIN_PATHS.includes(file) || isNamed(file, inputFile) || realFs.existsSync(ordinary(file)),
    createReadStream: (file: unknown, options?: unknown) =>
      STDIN_PATHS.includes(file) && !options ? openStdin() : leave(),
    promises: {
      __proto__: PROMISE_TRAPS,
      async readFile(file: unknown, options?: Options): Promise<string | Buffer> {
        if (typeof file !== "string") leave();
        await new Promise((resolve) => trial.soon(resolve));
        return readFileSync(file, options);
      },
    },
  };
  return fs;
}
