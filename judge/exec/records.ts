// What the judge and a warm supervisor send each other. serve.h has the form, and the order in which they come.
import { appendFileSync } from "node:fs";
import { MIB } from "../core/units.ts";

export const RECORDS = {
  /** These hold one word of the command; a variable, as NAME=VALUE; and the kill points for CPU and wall time. */
  WORD: "w",
  VARIABLE: "v",
  TIMES: "t",
  STDIN: "i",
  /** A file, either way, is its name and then its content. */
  NAME: "n",
  CONTENT: "c",
  COLLECT: "d",
  DEV_LINK: "l",
  /** Runs the command; in a reply, holds the report. */
  RUN: "r",
  /** It is like RUN, for a command that then forks the runs after it. */
  FORK_SERVER: "s",
  STDOUT: "o",
  /** The start of an output that is past its limit. */
  FLOOD: "f",
  STDERR: "e",
  END: ".",
} as const;

export type RecordLetter = (typeof RECORDS)[keyof typeof RECORDS];

export type Bytes = string | Buffer;

/** Gathers records, to be sent in few writes. */
export class RecordWriter {
  readonly #parts: Buffer[] = [];
  #text = "";

  add(letter: RecordLetter, bytes: Bytes = ""): void {
    this.#text += `${letter}${Buffer.byteLength(bytes)}\n`;
    if (typeof bytes === "string") return void (this.#text += bytes);
    this.#parts.push(Buffer.from(this.#text), bytes);
    this.#text = "";
  }

  bytes(): Buffer {
    return Buffer.concat([...this.#parts, Buffer.from(this.#text)]);
  }
}

/** A record's bytes; or, where its batch has too many to hold, the file that has them. */
export type Payload = Buffer | { readonly path: string };

export const MOST_HELD_BYTES = 8 * MIB;
const ALWAYS_HELD_BYTES = 2048;
const NEWLINE = 10;

/** Gives a function that takes a stream's chunks, and calls `take` for each whole record. */
export function recordReader(
  take: (letter: RecordLetter, payload: Payload) => void,
  newPath: () => string,
): (chunk: Buffer) => void {
  let head = "";
  let batchBytes = 0;
  let open: { letter: RecordLetter; left: number; parts: Buffer[]; path?: string } | undefined;
  return (chunk) => {
    for (let at = 0; at < chunk.length;) {
      if (!open) {
        const end = chunk.indexOf(NEWLINE, at);
        head += chunk.toString("latin1", at, end < 0 ? undefined : end);
        if (end < 0) return;
        const [letter, left] = [head[0] as RecordLetter, Number(head.slice(1))];
        batchBytes = letter === RECORDS.END ? 0 : batchBytes + left;
        const isFile = letter === RECORDS.STDOUT || letter === RECORDS.CONTENT;
        const isSpilt = isFile && batchBytes > MOST_HELD_BYTES && left > ALWAYS_HELD_BYTES;
        open = { letter, left, parts: [], path: isSpilt ? newPath() : undefined };
        [head, at] = ["", end + 1];
      }
      const { letter, parts, path } = open;
      const part = chunk.subarray(at, at + open.left);
      if (path === undefined) parts.push(part);
      else appendFileSync(path, part);
      at += part.length;
      if ((open.left -= part.length) > 0) return;
      open = undefined;
      take(letter, path === undefined ? (parts.length > 1 ? Buffer.concat(parts) : part) : { path });
    }
  };
}
