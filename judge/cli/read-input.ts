import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { addAbortSignal, type Readable } from "node:stream";
import { isatty, ReadStream } from "node:tty";
import { cleanBytes } from "../core/clean-text.ts";
import { UsageError } from "../core/errors.ts";
import { formatSize } from "../core/units.ts";
import { openCaseFile } from "../suite/stored-cases.ts";
import type { Context } from "./context.ts";

/** Linux drops the rest of a longer line, without a word. */
const TERMINAL_LINE_BYTES = 4095;

/** Reading ends as soon as the limit is passed, since a stream may have no end. */
async function bytesOf(
  stream: Readable,
  signal: AbortSignal,
  { what, file }: { what: string; file: string },
  mostBytes: number,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of addAbortSignal(signal, stream) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > mostBytes)
      throw new UsageError(
        `This is larger than the limit of ${formatSize(mostBytes)} for ${what}.\nGive only the part that is needed.`,
        { file },
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A file, or stdin for "-". On a terminal, `what` is asked for first. With a limit, a file's bytes are not cleaned. */
export async function readInput(
  { where, terminal, signal }: Context,
  path: string,
  what: string,
  mostBytes = Infinity,
): Promise<Buffer> {
  const read = (stream: Readable): Promise<Buffer> =>
    bytesOf(stream, signal, { what, file: path === "-" ? "stdin" : path }, mostBytes);
  if (path !== "-" && mostBytes < Infinity) return read(createReadStream(resolve(where.cwd, path)));
  if (path !== "-") {
    const source = openCaseFile(resolve(where.cwd, path), where.cwd);
    return cleanBytes(source.read(0, source.size), path);
  }
  if (!isatty(0)) return read(process.stdin);
  terminal.endProgress();
  terminal.printError([`Paste ${what}, then press Ctrl-D on an empty line.`]);
  // A stream ends for good at Ctrl-D, and the terminal does not.
  const pasted = await read(new ReadStream(0));
  if (
    pasted
      .toString("latin1")
      .split("\n")
      .every(({ length }) => length < TERMINAL_LINE_BYTES)
  )
    return pasted;
  throw new UsageError(
    "The terminal has cut a line that was too long for it.\nSave the text as a file, or pipe it in.",
  );
}
