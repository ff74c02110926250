// A seal is the hash of what the judge wrote. It tells a file that may be replaced from one that someone has edited since.
import { basename, dirname, join } from "node:path";
import { isFile, readBytes } from "./files.ts";
import { hashBytes } from "./hash.ts";

/** A file is replaced only by one of its own kind. */
export type SealKind = "bundle" | "report" | "feedback";

/** The sign that starts a comment in the file's format. */
export type CommentSign = "//" | "#" | "%" | "<!--";

const SEAL = /(?:\/\/|#|%|<!--) (\w+) ([\da-f]{8})(?: -->)?\n$/;
const MOST_SEAL_BYTES = 32;

export function sealOf(bytes: Buffer, kind: SealKind, sign: CommentSign): Buffer {
  return Buffer.from(`${sign} ${kind} ${hashBytes(bytes).slice(0, 8)}${sign === "<!--" ? " -->" : ""}\n`);
}

/** The bytes, with their seal as the last line. */
export function sealed(bytes: Buffer, kind: SealKind, sign: CommentSign): Buffer {
  return Buffer.concat([bytes, sealOf(bytes, kind, sign)]);
}

/** Where the seal lies for a format that has no comments. In a CSV, a last line would be taken for a row. */
export function sealBeside(path: string): string {
  return join(dirname(path), `.${basename(path)}.seal`);
}

/** Whether this file is just as the judge wrote it. */
export function isSealed(path: string, kind: SealKind): boolean {
  const own = readBytes(path);
  const beside = isFile(sealBeside(path)) ? [Buffer.concat([own, readBytes(sealBeside(path))])] : [];
  return [own, ...beside].some((bytes) => {
    const [line, found, hash] = SEAL.exec(bytes.subarray(-MOST_SEAL_BYTES).toString("latin1")) ?? [""];
    return found === kind && hashBytes(bytes.subarray(0, -line.length)).startsWith(hash);
  });
}
